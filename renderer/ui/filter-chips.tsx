import { Chip, Group } from '@mantine/core';

interface FilterChipsProps {
  label: string;
  allLabel?: string;
  choices: readonly { value: string; label: string }[];
  /** Empty for "All". */
  value: string;
  onChange: (value: string) => void;
}

/** A filter with a few values, all in view. */
export function FilterChips(props: FilterChipsProps) {
  const { label, allLabel = 'All', choices, value, onChange } = props;
  return (
    <Group role="radiogroup" aria-label={label} gap={6}>
      {[{ value: '', label: allLabel }, ...choices].map((choice) => (
        <Chip
          key={choice.value}
          type="radio"
          name={label}
          variant={choice.value === value ? 'light' : 'outline'}
          checked={choice.value === value}
          onChange={() => onChange(choice.value)}
        >
          {choice.label}
        </Chip>
      ))}
    </Group>
  );
}
