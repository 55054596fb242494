import { useForm } from '@mantine/form';
import { useEffect } from 'react';
import { useLocation } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { showSaved } from '../../ui/changed-values.ts';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { type Setting, SettingField } from './setting-field.tsx';

/** A form for any settings. The server says how to ask for each. */
export function SettingsForm({ keys }: { keys: string[] }) {
  return (
    <Loaded read={useRead('GET /api/v1/admin/settings')}>
      {({ items }) => (
        <Fields settings={keys.flatMap((key) => items.filter((item) => item.key === key))} />
      )}
    </Loaded>
  );
}

type Values = Record<string, unknown>;

const withValue = (values: Values, [name = '', ...rest]: string[], value: unknown): Values => ({
  ...values,
  [name]: rest.length > 0 ? withValue((values[name] ?? {}) as Values, rest, value) : value,
});

/** A form reads each dot in `sources.tmdb.url` as a step down, and so do the server's field errors. */
const formValuesOf = (settings: Setting[]) =>
  settings.reduce<Values>((values, { key, value }) => withValue(values, key.split('.'), value), {});

/** A link to a setting ends in `#` and its key. */
function useFocusOnLinked(settings: Setting[]): void {
  const here = useLocation();
  const key = settings.find((setting) => `#${setting.key}` === here.hash)?.key;
  useEffect(() => {
    if (!key) return;
    // After the router has scrolled to the top.
    const frame = requestAnimationFrame(() => {
      const input = document.querySelector<HTMLElement>(`[data-path="${key}"]`);
      input?.scrollIntoView({ block: 'center' });
      input?.focus();
    });
    return () => cancelAnimationFrame(frame);
  }, [key, here]);
}

function Fields({ settings }: { settings: Setting[] }) {
  const form = useForm({ initialValues: formValuesOf(settings) });
  const save = useChange('PATCH /api/v1/admin/settings', { form, done: 'Saved.' });
  useFocusOnLinked(settings);

  async function submit() {
    const changes = settings
      .filter(({ key }) => form.isDirty(key))
      .map(({ key }): [string, unknown] => [key, form.getInputProps(key).value]);
    const isOwn = ({ key }: Setting) => settings.some((own) => own.key === key);
    const saving = save.run({ body: Object.fromEntries(changes) });
    await showSaved(
      form,
      saving.then(({ items }) => formValuesOf(items.filter(isOwn))),
    );
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Save" disabled={!form.isDirty()}>
      {settings.map((setting) => (
        <SettingField
          key={setting.key}
          setting={setting}
          {...form.getInputProps(setting.key, {
            type: setting.input === 'switch' ? 'checkbox' : 'input',
          })}
        />
      ))}
    </Form>
  );
}
