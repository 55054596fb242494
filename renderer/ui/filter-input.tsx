import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';
import { TYPING_PAUSE_MS } from './typing-pause.ts';

interface FilterInputProps extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string;
  onChange: (value: string) => void;
}

/** A text filter, which takes effect when the typing pauses. */
export function FilterInput({ value, onChange, ...input }: FilterInputProps) {
  const [typed, setTyped] = useState<string>();
  const apply = useDebouncedCallback(onChange, TYPING_PAUSE_MS);
  // Once the filter has caught up with the typing, the field follows the filter again.
  if (typed === value) setTyped(undefined);

  return (
    <TextInput
      {...input}
      value={typed ?? value}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        apply(currentTarget.value);
      }}
    />
  );
}

export function SearchInput({ label, ...input }: FilterInputProps & { label: string }) {
  return (
    <FilterInput
      type="search"
      aria-label={label}
      placeholder={label}
      maxLength={100}
      leftSection={<IconSearch size={16} />}
      flex="1 1 14rem"
      {...input}
    />
  );
}
