import { useCallback, useState } from 'react';
import { Contributions } from '../../app/contributions.tsx';
import { count } from '../../ui/format.ts';
import { Page } from '../../ui/page.tsx';
import { Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { type Level, ReportLevel } from './check.tsx';
import classes from './dashboard-page.module.css';

function sumUp(levels: Level[]): string {
  const troubles = levels.filter((level) => level === 'attention' || level === 'broken').length;
  if (troubles > 0) return `${count(troubles, 'thing needs', 'things need')} your attention`;
  return levels.length === 0 || levels.includes('checking')
    ? 'Checking…'
    : 'Everything is all right';
}

export default function DashboardPage() {
  const [levels, setLevels] = useState<Record<string, Level>>({});
  const report = useCallback(
    (name: string, level: Level) => setLevels((others) => ({ ...others, [name]: level })),
    [],
  );

  return (
    <Page title="Dashboard">
      <div className={classes.columns}>
        <Section title={sumUp(Object.values(levels))}>
          <ReportLevel value={report}>
            <Rows>
              <Contributions to="checks" />
            </Rows>
          </ReportLevel>
        </Section>
        <Contributions to="dashboardPanels" />
      </div>
    </Page>
  );
}
