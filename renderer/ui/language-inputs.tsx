import { Autocomplete, type AutocompleteProps, NativeSelect } from '@mantine/core';
import { commonLanguages, languageName } from './languages.ts';

/** Takes any language, by name or by tag. `languageTag` reads its value. */
export function LanguageInput(props: AutocompleteProps) {
  return (
    <Autocomplete
      label="Language"
      placeholder="A name, or a tag such as pt-BR"
      data={commonLanguages}
      // A dialog may begin here, and the list would cover its other fields.
      openOnFocus={false}
      {...props}
    />
  );
}

interface LanguageSwitchProps {
  tags: string[];
  value: string;
  onChange: (tag: string) => void;
}

/** Picks one of the languages that something comes in, if there is a choice. */
export function LanguageSwitch({ tags, value, onChange }: LanguageSwitchProps) {
  if (tags.length < 2) return null;
  return (
    <NativeSelect
      aria-label="Language shown"
      data={tags.map((tag) => ({ value: tag, label: languageName(tag) }))}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}
