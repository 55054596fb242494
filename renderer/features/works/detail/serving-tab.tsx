import { Switch } from '@mantine/core';
import { useNavigate } from 'react-router';
import { raters, sourceTitles } from '../../../../server/metadata/catalogue/terms.shared.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { AsideLayout } from '../../../ui/aside-layout.tsx';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { CopyField } from '../../../ui/copy-field.tsx';
import { Facts } from '../../../ui/facts.tsx';
import { count, formatNumber } from '../../../ui/format.ts';
import { Section } from '../../../ui/section.tsx';
import { Time } from '../../../ui/time.tsx';
import { CATALOGUE_PATH, managerOf, type Work } from '../work.ts';
import { NumberingSection, OrderSection } from './numbering-sections.tsx';

export function ServingTab({ work }: { work: Work }) {
  return (
    <AsideLayout aside={<RecordSection work={work} />}>
      {work.kind === 'series' && <OrderSection work={work} />}
      {work.kind === 'series' && !work.isManual && <NumberingSection work={work} />}
      <SwitchSection work={work} />
      <DeleteSection work={work} />
    </AsideLayout>
  );
}

const raterNames = {
  seriesdb: 'TVDB',
  filmdb: 'TMDB',
  titledb: 'IMDb',
  tvmaze: 'TVmaze',
  metacritic: 'Metacritic',
  rottenTomatoes: 'Rotten Tomatoes',
  trakt: 'Trakt',
};

function RecordSection({ work }: { work: Work }) {
  const { kind, servedId, ids, ratings, sources, fetchedAt, refreshAt, isEnabled } = work;
  return (
    <Section title="Record">
      {kind !== 'collection' && (
        <CopyField
          label={`To add it in ${managerOf(work)}, search for`}
          value={`${kind === 'series' ? 'tvdb' : 'tmdb'}:${servedId}`}
        />
      )}
      <Facts
        facts={{
          Sources: sources.map((source) => sourceTitles[source]).join('\n'),
          Refreshed: fetchedAt && <Time at={fetchedAt} />,
          'Next refresh': isEnabled && refreshAt && <Time at={refreshAt} />,
          'TVDB id': ids.seriesdb,
          'TMDB id': ids.filmdb,
          'IMDb id': ids.titledb,
          'TVmaze id': ids.tvmaze,
          'MyAnimeList id': ids.mal?.join(', '),
          'AniList id': ids.anilist?.join(', '),
          Ratings: raters
            .flatMap((rater) =>
              ratings[rater] ? `${raterNames[rater]}: ${formatNumber(ratings[rater].value)}` : [],
            )
            .join('\n'),
        }}
      />
    </Section>
  );
}

function SwitchSection({ work }: { work: Work }) {
  const change = useChange('PATCH /api/v1/admin/works/:id');
  return (
    <Section title="Availability">
      <Switch
        label="Serve this work"
        description={`While it is off, ${managerOf(work)} is told to try again later, and keeps what it has. Nothing is deleted.`}
        checked={work.isEnabled}
        onChange={({ currentTarget }) =>
          change.start({ params: { id: work.id }, body: { isEnabled: currentTarget.checked } })
        }
      />
    </Section>
  );
}

function consequencesOf(work: Work): string {
  const manager = managerOf(work);
  if (work.isManual) {
    return `No source knows it, so ${manager} will be told that it does not exist, and will mark it as removed. All that you entered goes for good.`;
  }
  const locks = work.lockCount > 0 ? `Its ${count(work.lockCount, 'lock')} will go for good. ` : '';
  const episodes =
    work.kind === 'series'
      ? ' Episodes go back to the source’s numbers, and Sonarr drops those that you added.'
      : '';
  return `${locks}When ${manager} next asks, it gets the sources’ uncorrected version, or an error while they are down.${episodes} If they no longer know it, ${manager} marks it as removed.`;
}

function DeleteSection({ work }: { work: Work }) {
  const navigate = useNavigate();
  const remove = useChange('DELETE /api/v1/admin/works/:id', { done: 'Deleted.', reread: 'later' });

  async function confirm() {
    await remove.run({ params: { id: work.id } });
    await navigate(CATALOGUE_PATH);
  }

  return (
    <Section
      title="Delete"
      description="Removes it with its locks. To stop serving it without harm, switch it off instead."
      actions={
        <ConfirmButton
          label="Delete this work"
          title={`Delete “${work.title}”?`}
          variant="light"
          color="red"
          confirmLabel="Delete"
          onConfirm={confirm}
        >
          {consequencesOf(work)}
        </ConfirmButton>
      }
    />
  );
}
