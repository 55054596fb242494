import { Checkbox, TagsInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../../app/api/use-change.ts';
import { useVisit } from '../../../app/visit.ts';
import { ChoiceCards } from '../../../ui/choice-cards.tsx';
import { Form } from '../../../ui/form.tsx';
import { Hint } from '../../../ui/hint.tsx';
import { Section } from '../../../ui/section.tsx';
import type { AppProps } from '../app.ts';
import { visibilityChoices } from '../visibility-choices.ts';

const audiences = [
  ...visibilityChoices,
  {
    value: 'chosen',
    label: 'Private, for chosen accounts',
    description: 'Only the accounts that you name, its maintainers and admins.',
  },
];

function formValuesOf({ visibility, management: { viewers, visibility_forced } }: AppProps['app']) {
  return {
    audience: visibility === 'private' && viewers ? 'chosen' : visibility,
    usernames: viewers?.map(({ username }) => username) ?? [],
    visibility_forced,
  };
}

export function VisibilitySection({ app }: AppProps) {
  const { audience, usernames } = formValuesOf(app);
  const names = audience === 'chosen' && usernames.length > 0 && `Named: ${usernames.join(', ')}.`;
  const description = audiences.find(({ value }) => value === audience)?.description;
  return (
    <Section title="Who sees it">
      {app.management.can_administer ? (
        <VisibilityForm app={app} />
      ) : (
        <Hint>
          {description} {names} The owner decides this.
        </Hint>
      )}
    </Section>
  );
}

function VisibilityForm({ app }: AppProps) {
  const isAdmin = useVisit().user?.isAdmin;
  const isLocked = app.management.visibility_forced && !isAdmin;
  const form = useForm({ initialValues: formValuesOf(app) });
  const narrow = useChange('PUT /api/v1/apps/:id/viewers', { form, reread: 'later' });
  const edit = useChange('PATCH /api/v1/apps/:id', { done: 'Saved.' });
  const force = useChange('PATCH /api/v1/admin/apps/:id', { done: 'Saved.' });

  async function save({ audience, usernames, visibility_forced }: typeof form.values) {
    const sent = form.getValues();
    const params = { id: app.id };
    const visibility = audience === 'public' ? 'public' : 'private';
    const isNarrowed = audience === 'chosen';
    // First, so that a mistyped name changes nothing at all.
    if (isNarrowed || (audience === 'private' && app.management.viewers)) {
      await narrow.run({ params, body: { usernames: isNarrowed ? usernames : null } });
    }
    if (isAdmin) await force.run({ params, body: { visibility, visibility_forced } });
    else await edit.run({ params, body: { visibility } });
    form.resetDirty(sent);
  }

  const isOpenToOwner = ({ value }: { value: string }) =>
    (value === 'public') === (app.visibility === 'public');
  return (
    <Form form={form} onSubmit={save} submitLabel="Save" disabled={!form.isDirty()}>
      {isLocked && <Hint>An admin has decided that this app is {app.visibility}.</Hint>}
      <ChoiceCards
        aria-label="Audience"
        choices={isLocked ? audiences.filter(isOpenToOwner) : audiences}
        {...form.getInputProps('audience')}
      />
      {form.values.audience === 'chosen' && (
        <TagsInput
          label="Accounts"
          description="Their usernames."
          splitChars={[',', ' ']}
          {...form.getInputProps('usernames')}
        />
      )}
      {isAdmin && (
        <Checkbox
          label="Keep the owner from changing between public and private"
          {...form.getInputProps('visibility_forced', { type: 'checkbox' })}
        />
      )}
    </Form>
  );
}
