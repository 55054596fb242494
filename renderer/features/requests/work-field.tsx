import { Button, Group, Text } from '@mantine/core';
import { useVisit } from '../../app/visit.ts';
import { Poster } from '../../ui/poster.tsx';
import { workName } from '../torrents/torrent.ts';
import { type Work, WorkPicker } from '../torrents/work-picker.tsx';

export type ChosenWork = Omit<Work, 'overview' | 'genres' | 'tint'>;

interface WorkFieldProps {
  work: ChosenWork | null;
  onChange: (work: ChosenWork | null) => void;
  title: string;
  categoryId: string;
}

/** The film or series that a request is for. */
export function WorkField({ work, onChange, ...draft }: WorkFieldProps) {
  if (!useVisit().site.services.includes('metadata')) return null;
  if (!work) {
    return (
      <div>
        <WorkPicker {...draft} onPick={onChange} />
      </div>
    );
  }
  return (
    <Group role="group" aria-label="Film or series" gap="sm" wrap="nowrap">
      <Poster url={work.poster} width={32} />
      <Text size="sm" fw={600} flex={1} miw={0}>
        {workName(work.title, work.year)}
      </Text>
      <Button variant="subtle" size="xs" onClick={() => onChange(null)}>
        Remove
      </Button>
    </Group>
  );
}
