import { Checkbox, SimpleGrid, TextInput } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';
import { LanguageInput } from '../../ui/language-inputs.tsx';
import { LANGUAGE_ADVICE, languageName, languageTag, languageText } from '../../ui/languages.ts';
import type { AllowedAddress } from './clients.ts';

type Preferences = Pick<AllowedAddress, 'language' | 'region' | 'allowsAdult'>;

export const preferenceValues = (own?: Preferences) => ({
  language: own?.language ? languageText(own.language) : '',
  region: own?.region ?? '',
  allowsAdult: own?.allowsAdult ?? false,
});

type Values = ReturnType<typeof preferenceValues>;

export const preferenceRules = {
  language: (typed: string) => (typed.trim() && !languageTag(typed) ? LANGUAGE_ADVICE : null),
};

export const preferenceBody = ({ language, region, allowsAdult }: Values): Preferences => ({
  language: language.trim() ? languageTag(language) : null,
  region: region.trim() || null,
  allowsAdult,
});

export const describePreferences = ({ language, region, allowsAdult }: Preferences) =>
  [language && languageName(language), region, allowsAdult && 'Adult works too'].filter(Boolean);

interface FieldsProps {
  bind: (field: keyof Values, options?: { type: 'checkbox' }) => GetInputPropsReturnType;
}

export function PreferenceFields({ bind }: FieldsProps) {
  return (
    <>
      <SimpleGrid cols={2}>
        <LanguageInput placeholder="As under Sources" {...bind('language')} />
        <TextInput
          label="Country code"
          placeholder="As under Sources"
          maxLength={3}
          {...bind('region')}
        />
      </SimpleGrid>
      <Checkbox
        label="Allow adult works"
        description="Plex also needs this to match by id a work that the catalogue does not hold yet."
        {...bind('allowsAdult', { type: 'checkbox' })}
      />
    </>
  );
}
