import {
  Button,
  Fieldset,
  Group,
  NativeSelect,
  NumberInput,
  SegmentedControl,
  Stack,
  Text,
} from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconPlus, IconX } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { send } from '../../app/api/send.ts';
import { count, formatNumber } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { comparisons, fields, type RulesDraft, treeOf } from './rules.ts';

const MOST_CONDITIONS = 20;
const PREVIEW_DELAY_MS = 300;
const PREVIEW = 'POST /api/admin/roles/preview';

const fieldChoices = Object.entries(fields).map(([value, { label }]) => ({ value, label }));
const comparisonChoices = Object.entries(comparisons).map(([value, label]) => ({ value, label }));
const combinators = [
  { value: 'and', label: 'All conditions' },
  { value: 'or', label: 'Any condition' },
];

interface RuleEditorProps {
  rules: RulesDraft;
  /** Binds an input to a path within the rules, such as `conditions.0.value`. */
  bind: (path: string) => object;
  onAdd: () => void;
  onRemove: (index: number) => void;
}

export function RuleEditor({ rules, bind, onAdd, onRemove }: RuleEditorProps) {
  const { conditions } = rules;
  return (
    <Fieldset legend="Who earns it">
      <Stack gap="sm">
        {conditions.length > 1 && (
          <SegmentedControl
            aria-label="A member must meet"
            data={combinators}
            {...bind('combinator')}
          />
        )}
        {conditions.map(({ field }, index) => (
          <Group
            key={index}
            role="group"
            aria-label={`Condition ${index + 1}`}
            gap="xs"
            align="flex-start"
          >
            <NativeSelect
              aria-label="Figure"
              flex="3 1 13rem"
              data={fieldChoices}
              {...bind(`conditions.${index}.field`)}
            />
            <NativeSelect
              aria-label="Comparison"
              flex="1 1 6rem"
              data={comparisonChoices}
              {...bind(`conditions.${index}.comparator`)}
            />
            <NumberInput
              aria-label="Value"
              flex="1 1 5rem"
              allowDecimal
              allowNegative={false}
              rightSection={<Hint>{fields[field].unit}</Hint>}
              rightSectionWidth={fields[field].unit ? 44 : 0}
              {...bind(`conditions.${index}.value`)}
            />
            <IconButton icon={IconX} label="Remove the condition" onClick={() => onRemove(index)} />
          </Group>
        ))}
        <Group>
          <Button
            variant="default"
            size="xs"
            leftSection={<IconPlus size={16} />}
            disabled={conditions.length >= MOST_CONDITIONS}
            onClick={onAdd}
          >
            Add a condition
          </Button>
        </Group>
        <Matches rules={rules} />
      </Stack>
    </Fieldset>
  );
}

function Matches({ rules }: { rules: RulesDraft }) {
  const [settled] = useDebouncedValue(rules, PREVIEW_DELAY_MS);
  const body = { rules: treeOf(settled) };
  // A read in all but its method.
  const read = useQuery({
    queryKey: [PREVIEW, body],
    queryFn: () => send(PREVIEW, { body }, {}),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded read={read}>
      {({ items, total }) => (
        <Stack gap={2}>
          <Text role="status" size="sm" fw={600}>
            {total === 0 ? 'Nobody matches' : count(total, 'member matches', 'members match')} now
          </Text>
          <Hint>
            {items.map(({ username }) => username).join(', ')}
            {total > items.length && ` and ${formatNumber(total - items.length)} more`}
          </Hint>
        </Stack>
      )}
    </Loaded>
  );
}
