import { Button, Divider, Stack, TextInput, useMatches } from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconBookmark, IconTrash } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Listed } from '../../ui/listed.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { useTorrentFilters } from './filters.ts';

const MAX_NAME_LENGTH = 80;

export function SavedSearches() {
  const { isFiltered } = useTorrentFilters();
  const isNarrow = useMatches({ base: true, xs: false }, { getInitialValueInEffect: false });
  return (
    <DialogButton label="Saved searches" icon={IconBookmark} iconOnly={isNarrow} variant="default">
      {(close) => (
        <Stack>
          <SearchList onApplied={close} />
          <Divider />
          {isFiltered ? (
            <SaveForm onSaved={close} />
          ) : (
            <Hint>To save one, search or set a filter, and come back here.</Hint>
          )}
        </Stack>
      )}
    </DialogButton>
  );
}

function SearchList({ onApplied }: { onApplied: () => void }) {
  const { replace } = useTorrentFilters();
  const saved = useRead('GET /api/me/saved-searches');
  const forget = useChange('DELETE /api/me/saved-searches/:id');
  return (
    <Listed read={saved} empty={<Hint>You have saved no search.</Hint>}>
      {(searches) => (
        <Rows>
          {searches.map(({ id, name, filters }) => (
            <Row
              key={id}
              title={name}
              actions={
                <>
                  <Button
                    size="xs"
                    variant="default"
                    onClick={() => {
                      replace(filters);
                      onApplied();
                    }}
                  >
                    Apply
                  </Button>
                  <IconButton
                    icon={IconTrash}
                    label="Delete"
                    disabled={forget.isBusy}
                    onClick={() => forget.start({ params: { id } })}
                  />
                </>
              }
            />
          ))}
        </Rows>
      )}
    </Listed>
  );
}

function SaveForm({ onSaved }: { onSaved: () => void }) {
  const { values, inUse } = useTorrentFilters();
  const form = useForm({ initialValues: { name: values.search.slice(0, MAX_NAME_LENGTH) } });
  // Reading the results again now would count a search that found nothing twice.
  const save = useChange('POST /api/me/saved-searches', {
    form,
    reread: 'later',
    done: 'The search is saved.',
  });
  const filters = Object.fromEntries(inUse.map((name) => [name, values[name]]));
  return (
    <Form
      form={form}
      onSubmit={({ name }) => save.run({ body: { name, filters } }).then(onSaved)}
      submitLabel="Save"
    >
      <TextInput
        label="Save the current search as"
        maxLength={MAX_NAME_LENGTH}
        data-autofocus
        {...form.getInputProps('name')}
      />
    </Form>
  );
}
