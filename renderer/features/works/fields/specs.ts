import type {
  episodeFields,
  seasonFields,
  workFields,
} from '../../../../server/metadata/catalogue/fields.ts';
import { choiceEditor, countryEditor, languageEditor, timeZoneEditor } from './choice-editors.tsx';
import type { FieldSpec } from './editor.ts';
import { collectionEditor, filmsEditor } from './link-editors.tsx';
import { peopleEditor } from './people-editor.tsx';
import {
  addressEditor,
  dayEditor,
  lineEditor,
  namesEditor,
  numberEditor,
  paragraphEditor,
  timeEditor,
  trailerEditor,
  yesNoEditor,
} from './plain-editors.tsx';

export const mediaLabels = {
  poster: 'Poster',
  background: 'Background',
  banner: 'Banner',
  logo: 'Logo',
  theme: 'Theme music',
  image: 'Still',
};
export type MediaField = keyof typeof mediaLabels;

/** A field that the server gains fails to compile here until it has an editor. */
type SpecsOf<Fields, Elsewhere = never> = Record<
  Exclude<keyof Fields, MediaField | Elsewhere>,
  FieldSpec
>;

const wholeNumber = numberEditor();
const title = { label: 'Title', editor: lineEditor };
const overview = { label: 'Overview', editor: paragraphEditor };
const year = { label: 'Year', editor: wholeNumber };
const runtime = { label: 'Runtime', help: 'In minutes.', editor: numberEditor({ unit: ' min' }) };

export const workSpecs = {
  title: { ...title, isRequired: true, help: 'For every language.' },
  overview: { ...overview, help: 'For every language.' },
  year,
  runtime,
  originalTitle: { label: 'Original title', editor: lineEditor },
  alternativeTitles: { label: 'Alternate titles', editor: namesEditor },
  tagline: { label: 'Tagline', editor: lineEditor },
  originalLanguage: { label: 'Original language', editor: languageEditor },
  originalCountry: { label: 'Country', editor: countryEditor },
  genres: { label: 'Genres', editor: namesEditor },
  keywords: { label: 'Keywords', editor: namesEditor },
  studio: { label: 'Studio', editor: lineEditor },
  homepage: { label: 'Website', editor: addressEditor },
  trailerId: { label: 'Trailer', help: 'Paste its address on YouTube.', editor: trailerEditor },
  contentRating: {
    label: 'Content rating',
    help: 'Such as PG-13. A lock holds for every country.',
    editor: lineEditor,
  },
  isAdult: {
    label: 'For adults',
    help: 'Kept from clients that may not see such works.',
    whenEmpty: 'No',
    editor: yesNoEditor,
  },
  popularity: { label: 'Popularity', editor: numberEditor({ allowDecimal: true }) },
  cast: { label: 'Cast', editor: peopleEditor('character') },
  crew: { label: 'Crew', editor: peopleEditor('job') },
  recommendations: { label: 'Recommended', editor: filmsEditor },
  collection: { label: 'Collection', editor: collectionEditor },
  status: {
    label: 'Status',
    editor: choiceEditor({ upcoming: 'Upcoming', continuing: 'Continuing', ended: 'Ended' }),
  },
  network: { label: 'Network', editor: lineEditor },
  firstAired: { label: 'First aired', editor: dayEditor },
  lastAired: { label: 'Last aired', editor: dayEditor },
  airTime: { label: 'Air time', help: 'In the network’s time zone.', editor: timeEditor },
  timeZone: { label: 'Time zone', help: 'The network’s.', editor: timeZoneEditor },
  premiere: { label: 'Premiere', editor: dayEditor },
  inCinema: { label: 'In cinemas', editor: dayEditor },
  digitalRelease: { label: 'Digital release', editor: dayEditor },
  physicalRelease: { label: 'On disc', editor: dayEditor },
} satisfies SpecsOf<typeof workFields, 'servedOrder'>;

export const seasonSpecs = { title, year, overview } satisfies SpecsOf<typeof seasonFields>;

export const translationSpecs = {
  title: { ...title, isRequired: true },
  overview: { ...overview, isRequired: true },
};

export const finaleNames = {
  midseason: 'Mid-season finale',
  season: 'Season finale',
  series: 'Series finale',
};

export const placeSpecs = {
  season: { label: 'Season', editor: wholeNumber, isRequired: true },
  number: { label: 'Episode', editor: wholeNumber, isRequired: true },
};

export const episodeSpecs = {
  title,
  airDate: { label: 'Air date', editor: dayEditor },
  overview,
  absolute: { label: 'Absolute number', editor: wholeNumber },
  runtime: { ...runtime, label: 'Runtime in minutes', help: undefined },
  finaleType: { label: 'Finale', editor: choiceEditor(finaleNames, 'No') },
};

/** Where a special belongs among the others. */
export const specialSpecs = {
  airsAfterSeason: { label: 'Airs after season', editor: wholeNumber },
  airsBeforeSeason: { label: 'Airs before season', editor: wholeNumber },
  airsBeforeEpisode: { label: 'Airs before episode', editor: wholeNumber },
};

export const allEpisodeSpecs: Partial<Record<string, FieldSpec>> = {
  ...placeSpecs,
  ...episodeSpecs,
  ...specialSpecs,
  isHidden: { label: 'Hidden', editor: yesNoEditor },
} satisfies SpecsOf<typeof episodeFields>;
