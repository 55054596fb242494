import { Code, NumberInput, Stack, Switch, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import { Section } from '../../ui/section.tsx';
import { verbatim } from '../../ui/verbatim.ts';
import { withUnit } from '../../ui/with-unit.tsx';
import type { Category, Draft } from './draft.ts';
import classes from './rule-sections.module.css';

interface RulesForm {
  form: UseFormReturnType<Draft>;
}

const asSwitch = { type: 'checkbox' } as const;
const asPattern = {
  classNames: { input: classes.pattern },
  ...verbatim,
  autoComplete: 'off',
};

export function RequirementsSection({ form }: RulesForm) {
  return (
    <Section title="What an upload needs">
      <Switch label="An NFO" {...form.getInputProps('nfoRequired', asSwitch)} />
      <Switch
        label="A TMDB id"
        description="In every category, so it suits a tracker of films and series alone."
        {...form.getInputProps('filmdbIdRequired', asSwitch)}
      />
      <Switch label="A description" {...form.getInputProps('descriptionRequired', asSwitch)} />
      {form.values.descriptionRequired && (
        <NumberInput
          label="Shortest description"
          allowNegative={false}
          {...withUnit('characters')}
          {...form.getInputProps('descriptionMinLength')}
        />
      )}
      <NumberInput
        label="Largest content"
        description="All files of a torrent together."
        placeholder="No limit"
        allowDecimal
        allowNegative={false}
        {...withUnit('GB')}
        {...form.getInputProps('maxTorrentSize')}
      />
      <Switch
        label="Admins and moderators are exempt"
        description="From every rule on this page."
        {...form.getInputProps('staffBypass', asSwitch)}
      />
    </Section>
  );
}

export function TitlesSection({ form, categories }: RulesForm & { categories: Category[] }) {
  const places = Object.values(form.values.categoryPatterns);
  const inheritedBy = ({ parentId }: Category) =>
    places.find(({ categoryId }) => categoryId === parentId)?.pattern.trim();

  // One that is filled in is saved even while the switch is off, and may be refused.
  const savedPlaces = Object.values(form.getInitialValues().categoryPatterns);
  const showsPatterns =
    form.values.titlePatternEnforced || [...places, ...savedPlaces].some(({ pattern }) => pattern);

  return (
    <Section title="Titles" description="These are regular expressions, which ignore case.">
      <TextInput
        label="Refuse titles that contain"
        description={
          <>
            For example <Code>\b(cam|telesync)\b</Code>
          </>
        }
        {...asPattern}
        {...form.getInputProps('titleBlocklist')}
      />
      <Switch
        label="Titles must match their category’s pattern"
        description="The whole title must match. A subcategory without a pattern takes its parent’s."
        {...form.getInputProps('titlePatternEnforced', asSwitch)}
      />
      {showsPatterns && (
        <Stack gap={6}>
          {categories.map((category, position) => {
            const inherited = inheritedBy(category);
            return (
              <TextInput
                key={category.id}
                className={classes.category}
                mod={{ child: category.parentId !== null }}
                label={category.name}
                aria-label={`Pattern for ${category.path}`}
                placeholder={inherited ? `Inherits ${inherited}` : 'Any title'}
                {...asPattern}
                {...form.getInputProps(`categoryPatterns.${position}.pattern`)}
              />
            );
          })}
        </Stack>
      )}
    </Section>
  );
}
