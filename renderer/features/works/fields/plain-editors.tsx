import { Anchor, NumberInput, Switch, TagsInput, Textarea, TextInput } from '@mantine/core';
import type { SyntheticEvent } from 'react';
import { formatDay } from '../../../ui/format.ts';
import { defineEditor, type InputProps } from './editor.ts';

const asText = ({ value, onChange, ...input }: InputProps<string>) => ({
  ...input,
  'data-autofocus': true,
  value: value ?? '',
  onChange: ({ currentTarget }: SyntheticEvent<HTMLInputElement | HTMLTextAreaElement>) =>
    onChange(currentTarget.value || null),
});

const outsideLink = (href: string, text: string) => (
  <Anchor href={href} target="_blank" rel="noreferrer">
    {text}
  </Anchor>
);

export const lineEditor = defineEditor<string>({
  show: (text) => <bdi>{text}</bdi>,
  Input: (props) => <TextInput dir="auto" maxLength={500} {...asText(props)} />,
});

export const paragraphEditor = defineEditor<string>({
  show: (text) => <bdi>{text}</bdi>,
  Input: (props) => <Textarea dir="auto" autosize minRows={3} maxRows={12} {...asText(props)} />,
  isWide: true,
});

export const addressEditor = defineEditor<string>({
  show: (address) => outsideLink(address, address),
  Input: (props) => <TextInput type="url" placeholder="https://" {...asText(props)} />,
});

const VIDEO_PAGE = 'https://www.youtube.com/watch?v=';
const videoIdIn = (typed: string) =>
  /(?:[?&]v=|youtu\.be\/|\/(?:embed|shorts)\/)([\w-]{11})/.exec(typed)?.[1] ?? typed;

export const trailerEditor = defineEditor<string>({
  show: (id) => outsideLink(VIDEO_PAGE + encodeURIComponent(id), 'Watch on YouTube'),
  Input: ({ onChange, ...props }) => (
    <TextInput {...asText({ ...props, onChange: (text) => onChange(text && videoIdIn(text)) })} />
  ),
});

function CalendarInput({ value, onChange, ...input }: InputProps<string> & { type: string }) {
  // A half-typed one reads as empty. It is passed on as "" to be refused, not locked to nothing.
  const report = ({ currentTarget }: SyntheticEvent<HTMLInputElement>) => {
    const typed = currentTarget.value || (currentTarget.validity.badInput ? '' : null);
    if (typed !== value) onChange(typed);
  };
  return (
    <TextInput {...input} max="9999-12-31" value={value ?? ''} onChange={report} onKeyUp={report} />
  );
}

export const dayEditor = defineEditor<string>({
  show: formatDay,
  Input: (props) => <CalendarInput type="date" {...props} />,
});

export const timeEditor = defineEditor<string>({
  show: (time) => time,
  Input: (props) => <CalendarInput type="time" {...props} />,
});

export const numberEditor = ({ unit = '', allowDecimal = false } = {}) =>
  // Mantine gives text for what is not a whole number yet, such as `1.`. The API takes that too.
  defineEditor<number | string>({
    show: (amount) => `${amount}${unit}`,
    Input: ({ value, onChange, ...input }) => (
      <NumberInput
        {...input}
        allowNegative={false}
        allowDecimal={allowDecimal}
        value={value ?? ''}
        onChange={(typed) => onChange(typed === '' ? null : typed)}
      />
    ),
  });

export const yesNoEditor = defineEditor<boolean>({
  show: (isSo) => (isSo ? 'Yes' : 'No'),
  Input: ({ value, onChange, ...input }) => (
    <Switch
      {...input}
      checked={value ?? false}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  ),
});

export const namesEditor = defineEditor<string[]>({
  show: (names) => names.join(' · '),
  Input: ({ value, ...input }) => (
    // A title may hold a comma.
    <TagsInput {...input} placeholder="Type one, then Enter" splitChars={[]} value={value ?? []} />
  ),
  isWide: true,
});
