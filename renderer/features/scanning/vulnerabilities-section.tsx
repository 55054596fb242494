import { Anchor, Badge, Button, Text } from '@mantine/core';
import { IconExternalLink, IconRefresh } from '@tabler/icons-react';
import { Link } from 'react-router';
import { SECOND_MS } from '../../../server/platform/units.shared.ts';
import { addressOf } from '../../app/api/address.ts';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { count, formatNumber } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Note } from '../../ui/note.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { SaveFileButton } from '../../ui/save-file-button.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import type { Apk } from '../apks/apk.ts';
import { SharesBar } from './shares-bar.tsx';

type Report = Answer<'GET /api/v1/apks/:id/sbom'>;
type Finding = NonNullable<Report['cves']>[number];

const severities = {
  CRITICAL: { label: 'Critical', color: 'grape' },
  HIGH: { label: 'High', color: 'red' },
  MEDIUM: { label: 'Medium', color: 'yellow' },
  LOW: { label: 'Low', color: 'harbor' },
  UNKNOWN: { label: 'Unrated', color: 'gray' },
};

const severityNames = Object.keys(severities) as Finding['severity'][];

/** `pkg:maven/androidx.core/core@1.9.0` as `androidx.core:core 1.9.0`. */
const libraryName = (purl: string) =>
  decodeURIComponent(purl.replace('pkg:maven/', '').replace('/', ':').replace('@', ' '));

export function VulnerabilitiesSection({ apk }: { apk: Apk }) {
  const params = { id: apk.id };
  const report = useRead('GET /api/v1/apks/:id/sbom', {
    params,
    refreshMs: (latest) => (latest?.status === 'pending' ? SECOND_MS : 0),
  });
  const rescan = useChange('POST /api/v1/apks/:id/sbom/rescan');
  const { enabled, status, sbom } = report.data ?? {};
  return (
    <Section
      title="Components and vulnerabilities"
      actions={
        <>
          {sbom && (
            <SaveFileButton href={addressOf('GET /api/v1/apks/:id/sbom/cyclonedx', { params })}>
              CycloneDX
            </SaveFileButton>
          )}
          {enabled && (
            <Button
              variant="default"
              leftSection={<IconRefresh size={16} />}
              loading={rescan.isBusy}
              onClick={() => rescan.start({ params })}
            >
              {status === 'unscanned' ? 'Look up' : 'Look up again'}
            </Button>
          )}
        </>
      }
    >
      <Loaded read={report}>{(data) => <Results report={data} />}</Loaded>
    </Section>
  );
}

function Results({ report }: { report: Report }) {
  const { enabled, status, problem, counts, cves = [] } = report;
  return (
    <>
      {!enabled && <SwitchedOff />}
      {enabled && status === 'unscanned' && <Hint>This version has not been looked up.</Hint>}
      {status === 'pending' && <Note>Listing the components, and asking OSV about them…</Note>}
      {status === 'error' && (
        <Note warning title="The last lookup failed">
          {problem}
        </Note>
      )}
      {report.sbom && <Coverage report={report} />}
      <SharesBar
        shares={severityNames.map((name) => ({ ...severities[name], amount: counts[name] }))}
      />
      {cves.length > 0 && (
        <Rows>
          {cves.map((finding) => (
            <FindingRow key={finding.id} finding={finding} />
          ))}
        </Rows>
      )}
    </>
  );
}

function SwitchedOff() {
  const isAdmin = useVisit().user?.isAdmin;
  const link = (
    <Anchor component={Link} to="/admin/scanning?tab=settings">
      Switch them on
    </Anchor>
  );
  return <Hint>These lookups are off. {isAdmin ? link : 'An admin can switch them on.'}</Hint>;
}

/** Finding nothing says little, so what was looked at comes first. */
function Coverage({ report }: { report: Report }) {
  const { components_identified: identified, components_unversioned: unversioned } = report;
  const { scanned_at, cves = [] } = report;
  return (
    <div>
      <Text size="sm" fw={600}>
        {count(identified, 'component')} identified
      </Text>
      <Hint>
        {identified === 0 && 'So nothing could be looked up. '}
        {identified > 0 && scanned_at && (
          <>
            OSV listed {count(cves.length, 'advisory', 'advisories')} for{' '}
            {identified === 1 ? 'it' : 'them'} (<Time at={scanned_at} />
            ).{' '}
          </>
        )}
        {unversioned > 0 &&
          `No version is known for ${count(unversioned, 'native library', 'native libraries')}. `}
        Most libraries leave no trace in an APK, and are not checked.
      </Hint>
    </div>
  );
}

function FindingRow({ finding }: { finding: Finding }) {
  const { id, url, severity, score, summary, components } = finding;
  const { label, color } = severities[severity];
  return (
    <Row
      title={
        <Anchor href={url} target="_blank" rel="noreferrer">
          {id} <IconExternalLink size={13} aria-hidden />
        </Anchor>
      }
      badges={<Badge color={color}>{score ? `${label}, ${formatNumber(score)}` : label}</Badge>}
      detail={
        <>
          <div>{summary}</div>
          In {components.map(libraryName).join(', ')}
        </>
      }
    />
  );
}
