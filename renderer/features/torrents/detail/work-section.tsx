import { Button, Group, Stack } from '@mantine/core';
import { useEffect } from 'react';
import { Link } from 'react-router';
import { send } from '../../../app/api/send.ts';
import { useVisit } from '../../../app/visit.ts';
import { Hint } from '../../../ui/hint.tsx';
import { Poster } from '../../../ui/poster.tsx';
import { Section } from '../../../ui/section.tsx';
import { UserText } from '../../../ui/user-text.tsx';
import { workPath } from '../../linked-works/work.ts';
import { workName } from '../torrent.ts';
import type { Work } from '../work-picker.tsx';

export function WorkSection({
  work,
  isListed,
}: {
  work: Work & { id: number };
  isListed: boolean;
}) {
  const { user } = useVisit();
  const mayTint = user !== null;
  useEffect(() => {
    if (!work.tint && mayTint) void offerTint(work).catch(() => undefined);
  }, [work, mayTint]);
  const toAll = (
    <Button component={Link} to={workPath(work)} variant="default" size="xs">
      All its torrents and requests
    </Button>
  );

  return (
    <Section
      title={workName(work.title, work.year)}
      description={work.genres.join(' · ')}
      actions={user && isListed && toAll}
    >
      <Group align="flex-start" wrap="nowrap">
        <div
          style={{
            borderRadius: 8,
            boxShadow: work.tint ? `0 6px 24px rgb(${work.tint} / 60%)` : undefined,
          }}
        >
          <Poster url={work.poster} width={120} />
        </div>
        <Stack miw={0}>
          {work.overview ? <UserText>{work.overview}</UserText> : <Hint>It has no overview.</Hint>}
        </Stack>
      </Group>
    </Section>
  );
}

/** The server decodes no pictures, so the first member to see a poster measures its colour. */
async function offerTint({ poster, kind, seriesdbid, filmdbid }: Work): Promise<void> {
  const id = filmdbid ?? seriesdbid;
  if (!poster || !id) return;
  const picture = Object.assign(new Image(), { src: poster });
  await picture.decode();
  const canvas = new OffscreenCanvas(1, 1).getContext('2d');
  if (!canvas) return;
  canvas.imageSmoothingQuality = 'high';
  canvas.drawImage(picture, 0, 0, 1, 1);
  const tint = canvas.getImageData(0, 0, 1, 1).data.subarray(0, 3).join(' ');
  const body = { source: filmdbid ? 'filmdb' : 'seriesdb', id, type: kind, tint };
  await send('POST /api/metadata/tint', { body }, {});
}
