import { Button, Group, Pill, Stack, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useChange } from '../../../app/api/use-change.ts';
import { Hint } from '../../../ui/hint.tsx';
import { Poster } from '../../../ui/poster.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { defineEditor, type InputProps } from './editor.ts';

interface Link {
  filmdbId: number;
  title: string;
}

const MATCHES_SHOWN = 6;

export const collectionEditor = defineEditor<Link>({
  show: ({ title }) => title,
  Input: ({ value, onChange, ...input }) => (
    <LinksInput
      {...input}
      kind="collection"
      value={value && [value]}
      onChange={(links) => onChange(links?.at(-1) ?? null)}
    />
  ),
});

export const filmsEditor = defineEditor<Link[]>({
  show: (films) => films.map(({ title }) => title).join(' · '),
  Input: (props) => <LinksInput {...props} kind="film" />,
  isWide: true,
});

function LinksInput(props: InputProps<Link[]> & { kind: 'film' | 'collection' }) {
  const { kind, value, onChange, ...input } = props;
  const links = value ?? [];
  const [q, setQ] = useState('');
  const search = useChange('GET /api/v1/admin/works/search', { reread: 'never' });
  const find = () => q.trim() && search.start({ query: { kind, q } });
  const offered = search.answer?.items
    .filter(({ servedId }) => !links.some(({ filmdbId }) => filmdbId === servedId))
    .slice(0, MATCHES_SHOWN);

  return (
    <Stack gap="sm">
      <TextInput
        {...input}
        placeholder={`A ${kind}’s title, or tmdb:ID`}
        value={q}
        onChange={({ currentTarget }) => setQ(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          find();
        }}
        inputContainer={(box) => (
          <Group gap="xs" wrap="nowrap" align="flex-end">
            <div style={{ flex: 1 }}>{box}</div>
            <Button variant="default" loading={search.isBusy} onClick={find}>
              Find
            </Button>
          </Group>
        )}
      />
      <Pill.Group size="md">
        {links.length === 0 && <Hint>None is chosen.</Hint>}
        {links.map((link, at) => (
          <Pill
            key={at}
            withRemoveButton
            removeButtonProps={{
              'aria-label': `Remove ${link.title}`,
              'aria-hidden': false,
              tabIndex: 0,
            }}
            onRemove={() => onChange(links.toSpliced(at, 1))}
          >
            {link.title}
          </Pill>
        ))}
      </Pill.Group>
      {search.answer?.total === 0 && <Hint>Nothing was found.</Hint>}
      <Rows>
        {offered?.map(({ servedId: filmdbId, title, year, poster }) => (
          <Row
            key={filmdbId}
            picture={<Poster url={poster} width={32} />}
            title={title}
            detail={year}
            actions={
              <Button
                variant="light"
                size="xs"
                onClick={() => onChange([...links, { filmdbId, title }])}
              >
                Choose
              </Button>
            }
          />
        ))}
      </Rows>
    </Stack>
  );
}
