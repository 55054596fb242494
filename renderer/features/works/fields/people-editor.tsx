import { Button, Group, Input, Stack, TextInput } from '@mantine/core';
import { IconArrowUp, IconPlus, IconX } from '@tabler/icons-react';
import { formatNumber } from '../../../ui/format.ts';
import { IconButton } from '../../../ui/icon-button.tsx';
import { defineEditor, type InputProps } from './editor.ts';

/** What else a source knows of somebody, such as a portrait, stays with the entry. */
interface Person {
  name: string;
  character?: string;
  job?: string;
}

type Role = 'character' | 'job';

const NAMES_SHOWN = 8;
const roleLabels: Record<Role, string> = { character: 'Character', job: 'Job' };

export const peopleEditor = (role: Role) =>
  defineEditor<Person[]>({
    show(people) {
      const named = people
        .slice(0, NAMES_SHOWN)
        .map(({ name, [role]: part }) => (part ? `${name} (${part})` : name));
      const others = people.length - named.length;
      return named.concat(others > 0 ? `${formatNumber(others)} more` : []).join(' · ');
    },
    Input: (props) => <PeopleInput {...props} role={role} />,
    isWide: true,
  });

function PeopleInput({ value, onChange, role, ...wrapper }: InputProps<Person[]> & { role: Role }) {
  const people = value ?? [];
  return (
    <Input.Wrapper {...wrapper} labelElement="div">
      <Stack gap="xs" my={6}>
        {people.map((person, at) => {
          const change = (to: Partial<Person>) => onChange(people.with(at, { ...person, ...to }));
          const others = people.toSpliced(at, 1);
          const who = person.name || `person ${at + 1}`;
          return (
            <Group key={at} gap={4} wrap="nowrap">
              <TextInput
                aria-label={`Name ${at + 1}`}
                placeholder="Name"
                flex={1}
                error={Boolean(wrapper.error) && !person.name.trim()}
                value={person.name}
                onChange={({ currentTarget }) => change({ name: currentTarget.value })}
              />
              <TextInput
                aria-label={`${roleLabels[role]} ${at + 1}`}
                placeholder={roleLabels[role]}
                flex={1}
                value={person[role] ?? ''}
                onChange={({ currentTarget }) =>
                  change({ [role]: currentTarget.value || undefined })
                }
              />
              <IconButton
                icon={IconArrowUp}
                label={`Move ${who} up`}
                disabled={at === 0}
                onClick={() => onChange(others.toSpliced(at - 1, 0, person))}
              />
              <IconButton icon={IconX} label={`Remove ${who}`} onClick={() => onChange(others)} />
            </Group>
          );
        })}
        <Group>
          <Button
            variant="default"
            size="xs"
            leftSection={<IconPlus size={14} />}
            onClick={() => onChange([...people, { name: '' }])}
          >
            Add a person
          </Button>
        </Group>
      </Stack>
    </Input.Wrapper>
  );
}
