import { Button, Group } from '@mantine/core';
import { IconApps, IconSearchOff } from '@tabler/icons-react';
import { Link } from 'react-router';
import { useRead } from '../../../app/api/use-read.ts';
import { isAmong, useVisit } from '../../../app/visit.ts';
import { Empty } from '../../../ui/empty.tsx';
import { FilterChips } from '../../../ui/filter-chips.tsx';
import { SearchInput } from '../../../ui/filter-input.tsx';
import { Listed } from '../../../ui/listed.tsx';
import { Loaded } from '../../../ui/loaded.tsx';
import { Page } from '../../../ui/page.tsx';
import { Picture } from '../../../ui/picture.tsx';
import { useFilters } from '../../../ui/use-filters.ts';
import { UserText } from '../../../ui/user-text.tsx';
import { asChoice, useCategories } from '../../categories/use-categories.ts';
import { AddRepositoryButton } from '../../repository/add-repository-button.tsx';
import { AppCards } from './app-cards.tsx';

/** Fills the last line of a grid with two, three or four columns. */
const APPS_PER_PAGE = 48;

export default function CataloguePage() {
  const repo = useRead('GET /api/v1/repo');
  const { user } = useVisit();
  const { values, set, clear, paging, isFiltered } = useFilters(['q', 'category'], APPS_PER_PAGE);
  const categories = useCategories({ used: true });
  const apps = useRead('GET /api/v1/apps', {
    query: { status: 'published', ...values, ...paging.query },
  });
  const showAll = (
    <Button variant="default" onClick={clear}>
      Show all apps
    </Button>
  );
  const noMatch = <Empty icon={IconSearchOff} title="No app matches" action={showAll} />;

  return (
    <Loaded read={repo}>
      {({ name, description, icon_url, stats_for }) => (
        <Page
          title={name}
          picture={<Picture url={icon_url} name={name} size={56} />}
          description={
            <UserText>{description || 'Android apps, for F-Droid or to download.'}</UserText>
          }
          actions={
            <>
              {isAmong(stats_for, user) && (
                <Button component={Link} to="/stats" variant="default">
                  Statistics
                </Button>
              )}
              <AddRepositoryButton />
            </>
          }
        >
          <Group>
            <SearchInput label="Search apps" value={values.q} onChange={(q) => set({ q })} />
          </Group>
          {categories.length > 0 && (
            <FilterChips
              label="Category"
              choices={categories.map(asChoice)}
              value={values.category}
              onChange={(category) => set({ category })}
            />
          )}
          <Listed read={apps} paging={paging} empty={isFiltered ? noMatch : <NoApps />}>
            {(items) => <AppCards apps={items} />}
          </Listed>
        </Page>
      )}
    </Loaded>
  );
}

function NoApps() {
  const { user } = useVisit();
  const upload = (user?.isAdmin || user?.isUploader) && (
    <Button component={Link} to="/my-apps" variant="default">
      Upload an APK
    </Button>
  );
  return (
    <Empty icon={IconApps} title={user ? 'No apps yet' : 'No public apps yet'} action={upload}>
      {user
        ? 'An app appears here with its first published version.'
        : 'Sign in to see private ones.'}
    </Empty>
  );
}
