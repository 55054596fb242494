import { Anchor, NativeSelect, Switch, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useEffect, useEffectEvent } from 'react';
import { Link } from 'react-router';
import type { Answer } from '../../app/api/contract.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { showSaved } from '../../ui/changed-values.ts';
import { FieldPair } from '../../ui/field-pair.tsx';
import { Form } from '../../ui/form.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { LocaleSelect } from './locale-select.tsx';

type Profile = Answer<'GET /api/me'>;

const useHasTracker = () => useVisit().site.services.includes('tracker');

export default function ProfilePanel() {
  const profile = useRead('GET /api/me');
  const link = useHasTracker() && profile.data && (
    <Anchor component={Link} to={`/users/${profile.data.id}`} fz="sm">
      See it on the tracker
    </Anchor>
  );
  return (
    <Section title="Profile" actions={link}>
      <Loaded read={profile}>{(loaded) => <ProfileForm profile={loaded} />}</Loaded>
    </Section>
  );
}

const themes = [
  { value: 'system', label: 'As on this device' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
];

const valuesOf = ({ displayName, email, bio, locale, theme, showLastSeen }: Profile) => ({
  displayName,
  email: email ?? '',
  bio,
  locale,
  theme,
  showLastSeen,
});

function ProfileForm({ profile }: { profile: Profile }) {
  const hasTracker = useHasTracker();
  const form = useForm({ initialValues: valuesOf(profile) });
  const save = useChange('PATCH /api/me', { form, done: 'Saved.' });

  // The header's button changes the theme too, and saving must not undo that.
  const followTheme = useEffectEvent((theme: Profile['theme']) => {
    form.setInitialValues({ ...form.getInitialValues(), theme });
    form.resetField('theme');
  });
  useEffect(() => followTheme(profile.theme), [profile.theme]);

  async function submit(body: typeof form.values) {
    await showSaved(form, save.run({ body }).then(valuesOf));
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Save" disabled={!form.isDirty()}>
      <FieldPair>
        <TextInput
          label="Display name"
          description="You still sign in with your username."
          placeholder={profile.username}
          autoComplete="nickname"
          {...form.getInputProps('displayName')}
        />
        <TextInput
          label="E-mail address"
          description="Optional. Only admins see it."
          type="email"
          autoComplete="email"
          {...form.getInputProps('email')}
        />
      </FieldPair>
      <Textarea
        label="About you"
        description={
          hasTracker
            ? 'Markdown. Whoever can browse the tracker sees it on your profile.'
            : 'Admins see it beside your name.'
        }
        autosize
        minRows={2}
        {...form.getInputProps('bio')}
      />
      {hasTracker && (
        <Switch
          label="Show when I was last seen"
          description="Moderators and admins see it either way."
          {...form.getInputProps('showLastSeen', { type: 'checkbox' })}
        />
      )}
      <FieldPair>
        <NativeSelect
          label="Colours"
          description="Wherever you sign in."
          data={themes}
          {...form.getInputProps('theme')}
        />
        <LocaleSelect {...form.getInputProps('locale')} value={form.values.locale} />
      </FieldPair>
    </Form>
  );
}
