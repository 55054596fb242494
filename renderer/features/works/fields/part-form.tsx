import { ActionIcon, Box, Group, SimpleGrid, Tooltip } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconLock, IconLockOpen } from '@tabler/icons-react';
import { useChange } from '../../../app/api/use-change.ts';
import { Form } from '../../../ui/form.tsx';
import { Hint } from '../../../ui/hint.tsx';
import type { Lock, LockAddress } from '../work.ts';
import { type FieldSpec, problemWith } from './editor.ts';

type Values = Record<string, unknown>;

interface PartFormProps {
  workId: number;
  /** A season, an episode or a language. */
  address: Omit<LockAddress, 'field'>;
  specs: Record<string, FieldSpec>;
  served: Values;
  /** What would be served without the locks. */
  unlocked: Values;
  locks: Lock[];
  onDone: () => void;
}

/** Several fields, each with its lock. Changing a field locks it, and unlocking takes that back. */
export function PartForm(props: PartFormProps) {
  const { workId, address, specs, served, unlocked, locks, onDone } = props;
  const fields = Object.entries(specs).map(([field, spec]) => ({
    field,
    spec,
    wasLocked: locks.some(
      (lock) => lock.field === field && (lock.language ?? undefined) === address.language,
    ),
  }));
  const form = useForm<{ locked: Values }>({
    // Holds the locked fields only.
    initialValues: {
      locked: Object.fromEntries(
        fields
          .filter(({ wasLocked }) => wasLocked)
          .map(({ field }) => [field, served[field] ?? null]),
      ),
    },
    validate: ({ locked }) =>
      Object.fromEntries(
        fields.map(({ field, spec }) => [
          field,
          field in locked && problemWith(spec, locked[field]),
        ]),
      ),
  });
  const save = useChange('PATCH /api/v1/admin/works/:id/locks', { done: 'Saved.' });
  const { locked } = form.values;

  const set = fields
    .filter(
      ({ field, wasLocked }) =>
        field in locked && !(wasLocked && locked[field] === (served[field] ?? null)),
    )
    .map(({ field }) => ({ ...address, field, value: locked[field] }));
  const lift = fields
    .filter(({ field, wasLocked }) => wasLocked && !(field in locked))
    .map(({ field }) => ({ ...address, field }));

  const lockTo = (field: string, value: unknown) =>
    form.setValues({ locked: { ...locked, [field]: value } });
  const unlock = (field: string) =>
    form.setValues({
      locked: Object.fromEntries(Object.entries(locked).filter(([each]) => each !== field)),
    });

  return (
    <Form
      form={form}
      onSubmit={() => save.run({ params: { id: workId }, body: { set, lift } }).then(onDone)}
      submitLabel="Save"
      disabled={set.length + lift.length === 0}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
        {fields.map(({ field, spec, wasLocked }) => {
          const isLocked = field in locked;
          const value = (isLocked ? locked : wasLocked ? unlocked : served)[field] ?? null;
          return (
            <Group
              key={field}
              gap={4}
              wrap="nowrap"
              align="flex-start"
              style={{ gridColumn: spec.editor.isWide ? '1 / -1' : undefined }}
            >
              <Box flex={1} miw={0}>
                <spec.editor.Input
                  label={spec.label}
                  error={form.errors[field]}
                  value={value}
                  onChange={(next) => lockTo(field, next)}
                />
              </Box>
              <LockToggle
                label={`Lock “${spec.label}”`}
                isLocked={isLocked}
                onClick={() => (isLocked ? unlock(field) : lockTo(field, value))}
              />
            </Group>
          );
        })}
      </SimpleGrid>
      <Hint>
        A field that you change is locked. Open its lock, and it follows the sources again.
      </Hint>
    </Form>
  );
}

function LockToggle(props: { label: string; isLocked: boolean; onClick: () => void }) {
  const { label, isLocked, onClick } = props;
  const Icon = isLocked ? IconLock : IconLockOpen;
  return (
    <Tooltip label={isLocked ? 'Locked' : 'Follows the sources'} openDelay={400}>
      <ActionIcon
        aria-label={label}
        aria-pressed={isLocked}
        variant={isLocked ? 'light' : 'subtle'}
        color={isLocked ? undefined : 'gray'}
        size={36}
        mt={25}
        onClick={onClick}
      >
        <Icon size={18} stroke={1.7} />
      </ActionIcon>
    </Tooltip>
  );
}
