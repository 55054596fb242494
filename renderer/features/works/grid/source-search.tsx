import { Badge, Button, Stack, Text, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Kind } from '../../../../server/metadata/catalogue/terms.shared.ts';
import type { Item } from '../../../app/api/contract.ts';
import { useChange } from '../../../app/api/use-change.ts';
import { Form } from '../../../ui/form.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { Poster } from '../../../ui/poster.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { catalogueEntryPath } from '../work.ts';
import { KindSwitch } from './kind-switch.tsx';

type Found = Item<'GET /api/v1/admin/works/search'>;

const idExamples: Record<Kind, string> = {
  series: 'tvdb:71663 or tt0096697',
  film: 'tmdb:10331 or tt0063350',
  collection: 'tmdb:261590',
};

/** Waits to be submitted: a search by id imports its work, and half an id is another work's. */
export function SourceSearch({ kind: firstKind, q }: { kind: Kind; q: string }) {
  const form = useForm({
    initialValues: { kind: firstKind, q },
    validate: { q: isNotEmpty('Write a title or an id.') },
  });
  const search = useChange('GET /api/v1/admin/works/search', { form });
  const [results, setResults] = useState<{ kind: Kind; items: Found[] }>();

  async function submit(query: typeof form.values) {
    setResults(undefined);
    setResults({ kind: query.kind, ...(await search.run({ query })) });
  }

  return (
    <Stack>
      <Form form={form} onSubmit={submit} submitLabel="Search" busyLabel="Asking the sources…">
        <KindSwitch
          value={form.values.kind}
          onChange={(kind) => {
            form.setFieldValue('kind', kind);
            setResults(undefined);
          }}
        />
        <TextInput
          label="Title or id"
          description={`An id, such as ${idExamples[form.values.kind]}, is imported at once.`}
          data-autofocus
          {...form.getInputProps('q')}
        />
      </Form>
      {results?.items.length === 0 && (
        <Hint>Nothing was found. Try the original title or an id, or make it by hand.</Hint>
      )}
      {results && results.items.length > 0 && (
        <Rows>
          {results.items.map((found) => (
            <FoundRow key={found.servedId} kind={results.kind} found={found} />
          ))}
        </Rows>
      )}
    </Stack>
  );
}

function FoundRow({ kind, found }: { kind: Kind; found: Found }) {
  const { title, year, overview, poster, servedId } = found;
  const importWork = useChange('POST /api/v1/admin/works/import');
  const id = found.id ?? importWork.answer?.id;
  return (
    <Row
      picture={<Poster url={poster} width={48} />}
      title={year ? `${title} (${year})` : title}
      badges={id && <Badge color="green">In the catalogue</Badge>}
      detail={
        <Text inherit lineClamp={2}>
          {overview}
        </Text>
      }
      actions={
        id ? (
          <Button component={Link} to={catalogueEntryPath(id)} variant="default" size="xs">
            Open
          </Button>
        ) : (
          <Button
            variant="light"
            size="xs"
            loading={importWork.isBusy}
            onClick={() => importWork.start({ body: { kind, servedId } })}
          >
            Import
          </Button>
        )
      }
    />
  );
}
