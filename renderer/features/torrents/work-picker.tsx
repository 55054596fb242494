import { Button, Stack, Text } from '@mantine/core';
import { IconMovie } from '@tabler/icons-react';
import { useState } from 'react';
import { parseReleaseName } from '../../../server/tracker/releases/release-name.shared.ts';
import type { Item } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { SearchInput } from '../../ui/filter-input.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Poster } from '../../ui/poster.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { workName } from './torrent.ts';

export type Work = Item<'GET /api/metadata/search'>;

interface PickerProps {
  /** The torrent's, from which the search starts. */
  title: string;
  categoryId: string;
  onPick: (work: Work) => void;
}

export function WorkPicker({ onPick, ...draft }: PickerProps) {
  return (
    <DialogButton label="Find the film or series" icon={IconMovie} variant="default" wide>
      {(close) => (
        <Results
          {...draft}
          onPick={(work) => {
            onPick(work);
            close();
          }}
        />
      )}
    </DialogButton>
  );
}

function Results({ title, categoryId, onPick }: PickerProps) {
  const [q, setQ] = useState(() => parseReleaseName(title).title.slice(0, 100));
  const isAsked = q.trim() !== '';
  const read = useRead('GET /api/metadata/search', {
    query: { q, categoryId },
    enabled: isAsked,
    refreshOnFocus: false,
  });
  const nothing = (
    <Empty icon={IconMovie} title="Nothing found">
      Try fewer words, or an id such as tt0063350. The category must be one of films or TV.
    </Empty>
  );
  return (
    <Stack>
      <SearchInput label="Title or IMDb id" value={q} onChange={setQ} flex="none" data-autofocus />
      {isAsked && (
        <Loaded read={read}>
          {({ items }) =>
            items.length === 0 ? (
              nothing
            ) : (
              <Rows>
                {items.map((work, index) => (
                  <Choice key={index} work={work} onPick={onPick} />
                ))}
              </Rows>
            )
          }
        </Loaded>
      )}
    </Stack>
  );
}

function Choice({ work, onPick }: Pick<PickerProps, 'onPick'> & { work: Work }) {
  return (
    <Row
      picture={<Poster url={work.poster} width={48} />}
      title={workName(work.title, work.year)}
      detail={
        <Text inherit lineClamp={2}>
          {[work.kind === 'film' ? 'Film' : 'Series', work.overview].filter(Boolean).join(' · ')}
        </Text>
      }
      actions={
        <Button size="xs" variant="default" onClick={() => onPick(work)}>
          Choose
        </Button>
      }
    />
  );
}
