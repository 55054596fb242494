import { IconFile } from '@tabler/icons-react';
import { Poster } from '../../ui/poster.tsx';
import type { LinkedWork } from './work.ts';

/** Once one row of a list has a poster, all keep its room, so that the titles stand in line. */
export const hasPosters = (rows: { work: LinkedWork | null }[]) =>
  rows.some(({ work }) => work?.poster);

export function RowPoster({ work }: { work: LinkedWork | null }) {
  return <Poster url={work?.poster} width={32} standIn={work ? undefined : IconFile} />;
}
