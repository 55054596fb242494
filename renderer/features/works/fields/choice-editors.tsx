import { NativeSelect, Select } from '@mantine/core';
import { iso31661Alpha2ToAlpha3 } from 'iso-3166/1-a2-to-1-a3.js';
import { iso6392BTo1 } from 'iso-639-2/2b-to-1.js';
import { languageName } from '../../../ui/languages.ts';
import { defineEditor } from './editor.ts';

/** One of a few, given by value with their names. */
export const choiceEditor = (names: Record<string, string>, noneLabel = 'None') =>
  defineEditor<string>({
    show: (value) => names[value] ?? value,
    Input: ({ value, onChange, ...input }) => (
      <NativeSelect
        {...input}
        data={Object.entries({ '': noneLabel, ...names }).map(([each, label]) => ({
          value: each,
          label,
        }))}
        value={value ?? ''}
        onChange={({ currentTarget }) => onChange(currentTarget.value || null)}
      />
    ),
  });

/** One of hundreds, found by typing. A value that is not among them stays on offer. */
const searchEditor = (codes: string[], nameOf: (code: string) => string) =>
  defineEditor<string>({
    show: nameOf,
    Input: (props) => (
      <Select
        {...props}
        searchable
        clearable
        allowDeselect={false}
        clearButtonProps={{ 'aria-label': 'Clear' }}
        nothingFoundMessage="Nothing by that name"
        data={[...new Set(codes.concat(props.value ?? []))]
          .map((value) => ({ value, label: nameOf(value) }))
          .sort((a, b) => a.label.localeCompare(b.label))}
      />
    ),
  });

const countryNames = new Intl.DisplayNames('en', { type: 'region' });

export const languageEditor = searchEditor(Object.values(iso6392BTo1), languageName);

export const countryEditor = searchEditor(
  Object.keys(iso31661Alpha2ToAlpha3),
  (code) => countryNames.of(code) ?? code,
);

export const timeZoneEditor = searchEditor([...Intl.supportedValuesOf('timeZone'), 'UTC'], (zone) =>
  zone.replaceAll('_', ' '),
);
