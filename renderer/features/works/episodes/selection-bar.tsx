import { Button, Fieldset, Grid, Group, Paper, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../../app/api/use-change.ts';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { DialogButton } from '../../../ui/dialog-button.tsx';
import { Form } from '../../../ui/form.tsx';
import { count } from '../../../ui/format.ts';
import { Hint } from '../../../ui/hint.tsx';
import { problemWith } from '../fields/editor.ts';
import { episodeSpecs, placeSpecs } from '../fields/specs.ts';
import { placeName } from '../work.ts';
import { type Episode, type EpisodeChange, lockChanges } from './episode.ts';

interface SelectionProps {
  workId: number;
  episodes: Episode[];
  onDone: () => void;
}

/** What can be done with several episodes, in one change that happens whole or not at all. */
export function SelectionBar(props: SelectionProps) {
  const { workId, episodes, onDone } = props;
  const save = useChange('PATCH /api/v1/admin/works/:id/locks', { done: 'Saved.' });
  const apply = (changes: EpisodeChange[]) =>
    save.run({ params: { id: workId }, body: lockChanges(changes) }).then(onDone);
  const moveTo = (episode: Episode, { season, number, absolute }: Episode) => ({
    episode,
    to: { season, number, absolute: absolute ?? null },
  });
  const [first, second] = episodes.length === 2 ? episodes : [];

  return (
    <Paper
      role="group"
      aria-label="Selected episodes"
      withBorder
      shadow="md"
      p="sm"
      pos="sticky"
      bottom={12}
      style={{ zIndex: 2, borderColor: 'var(--mantine-color-anchor)' }}
    >
      <Group gap="xs">
        <Text size="sm" fw={600} mr="auto">
          {count(episodes.length, 'episode')} selected
        </Text>
        <Button variant="subtle" size="xs" onClick={onDone}>
          Clear
        </Button>
        <Group gap="xs">
          <ConfirmButton
            label="Hide"
            title={`Hide ${count(episodes.length, 'episode')}?`}
            variant="default"
            size="xs"
            confirmLabel="Hide"
            onConfirm={() =>
              apply(episodes.map((episode) => ({ episode, to: { isHidden: true } })))
            }
          >
            They are left out of every order, and Sonarr drops them from its list. You can show them
            again.
          </ConfirmButton>
          {first && second && (
            <ConfirmButton
              label="Trade places"
              variant="default"
              size="xs"
              confirmLabel="Trade places"
              onConfirm={() => apply([moveTo(first, second), moveTo(second, first)])}
            >
              “{first.title ?? 'Untitled'}” becomes {placeName(second)}, and “
              {second.title ?? 'Untitled'}” becomes {placeName(first)}. Sonarr’s files stay with
              their numbers.
            </ConfirmButton>
          )}
          <DialogButton label="Edit together" size="xs" wide>
            {() => <TogetherForm episodes={episodes} onSubmit={apply} />}
          </DialogButton>
        </Group>
      </Group>
    </Paper>
  );
}

const columns = [
  { field: 'season', spec: placeSpecs.season, span: { base: 4, sm: 1.5 } },
  { field: 'number', spec: placeSpecs.number, span: { base: 4, sm: 1.5 } },
  {
    field: 'absolute',
    spec: { ...episodeSpecs.absolute, label: 'Absolute' },
    span: { base: 4, sm: 1.5 },
  },
  { field: 'title', spec: episodeSpecs.title, span: { base: 12, sm: 4.5 } },
  { field: 'airDate', spec: episodeSpecs.airDate, span: { base: 12, sm: 3 } },
] as const;

interface TogetherFormProps {
  episodes: Episode[];
  onSubmit: (changes: EpisodeChange[]) => unknown;
}

function TogetherForm({ episodes, onSubmit }: TogetherFormProps) {
  const valuesOf = (episode: Episode): Record<string, unknown> =>
    Object.fromEntries(columns.map(({ field }) => [field, episode[field] ?? null]));
  const form = useForm({
    initialValues: { changes: episodes.map((episode) => ({ episode, to: valuesOf(episode) })) },
    validate: ({ changes }) =>
      Object.fromEntries(
        changes.flatMap(({ to }, at) =>
          columns.map(({ field, spec }) => [
            `changes.${at}.to.${field}`,
            problemWith(spec, to[field]),
          ]),
        ),
      ),
  });

  return (
    <Form
      form={form}
      onSubmit={({ changes }) => onSubmit(changes)}
      submitLabel="Save"
      disabled={!form.isDirty()}
    >
      {form.values.changes.map(({ episode, to }, at) => (
        <Fieldset key={episode.key} legend={`Now ${placeName(episode)}`} p="xs" pt={0}>
          <Grid gap="xs">
            {columns.map(({ field, spec, span }) => {
              const path = `changes.${at}.to.${field}`;
              return (
                <Grid.Col key={field} span={span}>
                  <spec.editor.Input
                    label={spec.label}
                    error={form.errors[path]}
                    value={to[field]}
                    onChange={(value) => form.setFieldValue(path, value)}
                  />
                </Grid.Col>
              );
            })}
          </Grid>
        </Fieldset>
      ))}
      <Hint>What you change is locked. Either all of it is saved, or none.</Hint>
    </Form>
  );
}
