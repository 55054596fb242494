import { NativeSelect, NumberInput, Switch } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../../app/api/use-change.ts';
import { useVisit } from '../../../app/visit.ts';
import { Facts } from '../../../ui/facts.tsx';
import { Form } from '../../../ui/form.tsx';
import { count } from '../../../ui/format.ts';
import { Section } from '../../../ui/section.tsx';
import { versionName } from '../../apks/apk.ts';
import { Fingerprint } from '../../keystore/fingerprint.tsx';
import { type AppProps, releasesOf } from '../app.ts';

const NEWEST = 'The newest that is no beta';

const describeRetention = (kept: number) => (kept === 0 ? 'all versions' : count(kept, 'version'));

export function RulesSection({ app }: AppProps) {
  const isAdmin = useVisit().user?.isAdmin;
  const { auto_publish, retention, suggested_version_override, pinned_signer } = app.management;
  const rules = {
    Uploads: auto_publish ? 'Published at once' : 'Wait for an admin’s review',
    Suggested: suggested_version_override === null ? NEWEST : app.suggested_version_name,
    Keeps: describeRetention(retention),
  };
  const signer = pinned_signer ? (
    <Fingerprint value={pinned_signer} />
  ) : (
    'Any key, until a version is published'
  );
  return (
    <Section title="Publishing" description="Only an admin changes these.">
      <Facts facts={{ ...(!isAdmin && rules), 'APKs must be signed by': signer }} />
      {isAdmin && <RulesForm app={app} />}
    </Section>
  );
}

function RulesForm({ app }: AppProps) {
  const { auto_publish, retention, retention_override, suggested_version_override } =
    app.management;
  const releases = releasesOf(app);
  const chosen = releases.find((apks) =>
    apks.some((apk) => apk.version_code === suggested_version_override),
  );
  const form = useForm({
    initialValues: {
      auto_publish,
      suggested_version_code: String(chosen?.[0]?.version_code ?? ''),
      retention_override: retention_override ?? '',
    },
  });
  const moderate = useChange('PATCH /api/v1/admin/apps/:id', { form, done: 'Saved.' });
  const versions = releases.flatMap(([apk]) =>
    apk
      ? { value: String(apk.version_code), label: `${versionName(apk)} (${apk.version_code})` }
      : [],
  );

  async function save(values: typeof form.values) {
    const numberIn = (typed: string | number) => (typed === '' ? null : Number(typed));
    const body = {
      auto_publish: values.auto_publish,
      suggested_version_code: numberIn(values.suggested_version_code),
      retention_override: numberIn(values.retention_override),
    };
    await moderate.run({ params: { id: app.id }, body });
    form.resetDirty(values);
  }

  return (
    <Form form={form} onSubmit={save} submitLabel="Save" disabled={!form.isDirty()}>
      <Switch
        label="Publish automatically"
        description="APKs from maintainers, deploy tokens and sources skip the review."
        {...form.getInputProps('auto_publish', { type: 'checkbox' })}
      />
      <NativeSelect
        label="Suggested version"
        description="Phones install this one, and treat newer ones as betas."
        data={[{ value: '', label: NEWEST }, ...versions]}
        styles={{ wrapper: { maxWidth: '20rem' } }}
        {...form.getInputProps('suggested_version_code')}
      />
      <NumberInput
        label="Versions to keep"
        description={`It can only tighten the repository’s limit. At present the app keeps ${describeRetention(retention)}.`}
        placeholder="As the repository"
        allowNegative={false}
        styles={{ wrapper: { maxWidth: '20rem' } }}
        {...form.getInputProps('retention_override')}
      />
    </Form>
  );
}
