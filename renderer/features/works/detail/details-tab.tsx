import { Section } from '../../../ui/section.tsx';
import type { Work } from '../work.ts';
import { type FieldName, fieldOf, FieldRows } from './field-rows.tsx';

// prettier-ignore
const topics: Record<string, FieldName[]> = {
  About: ['title', 'overview', 'year', 'tagline', 'genres', 'runtime', 'contentRating', 'isAdult'],
  Broadcast: ['status', 'network', 'firstAired', 'lastAired', 'airTime', 'timeZone'],
  Release: ['premiere', 'inCinema', 'digitalRelease', 'physicalRelease'],
  Production: ['originalTitle', 'originalLanguage', 'originalCountry', 'studio', 'cast', 'crew'],
  Related: ['collection', 'recommendations', 'keywords', 'popularity', 'homepage', 'trailerId'],
};

export function DetailsTab({ work }: { work: Work }) {
  return Object.entries(topics)
    .filter(([, names]) => names.some((name) => fieldOf(work, name)))
    .map(([title, names]) => (
      <Section key={title} title={title}>
        <FieldRows work={work} names={names} />
      </Section>
    ));
}
