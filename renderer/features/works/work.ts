import { kindNames } from '../../../server/metadata/catalogue/terms.shared.ts';
import type { Answer, Item } from '../../app/api/contract.ts';

export type WorkSummary = Item<'GET /api/v1/admin/works'>;
export type Work = Answer<'GET /api/v1/admin/works/:id'>;

export const CATALOGUE_PATH = '/admin/catalogue';
export const IMPORT_PATH = `${CATALOGUE_PATH}/import`;
export const catalogueEntryPath = (id: number | string) => `${CATALOGUE_PATH}/${id}`;

export const kindAndYear = ({ kind, year }: Pick<WorkSummary, 'kind' | 'year'>) =>
  [kindNames[kind], year].filter(Boolean).join(' · ');

export type Lock = Work['locks'][number];

/** Which field of what. With neither `season` nor `episodeKey`, it is the work's. */
export type LockAddress = Omit<Lock, 'value' | 'lockedAt'>;

/** The manager that asks for each kind of work. */
export const managerOf = ({ kind }: Pick<Work, 'kind'>) =>
  kind === 'series' ? 'Sonarr' : 'Radarr';

export const seasonName = (number: number) => (number === 0 ? 'Specials' : `Season ${number}`);

const twoDigits = (number: number) => String(number).padStart(2, '0');

export const placeName = ({ season, number }: { season: number; number: number }) =>
  `S${twoDigits(season)}E${twoDigits(number)}`;
