import { Group } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useRead } from '../../app/api/use-read.ts';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { SearchInput } from '../../ui/filter-input.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { CategoryForm } from './category-form.tsx';
import { CategoryRow } from './category-row.tsx';
import type { Category } from './use-categories.ts';

const kinds = [
  {
    official: false,
    title: 'Your own',
    description: 'Phones show these under the name that you give them.',
  },
  {
    official: true,
    title: 'Official',
    description: 'F-Droid knows these, and shows them in the phone’s language.',
  },
];

export default function CategoriesPage() {
  const { values, set, isFiltered } = useFilters(['q']);
  const categories = useRead('GET /api/v1/categories');
  const isWanted = ({ name, description, name_fr }: Category) =>
    `${name} ${description} ${name_fr}`.toLowerCase().includes(values.q.trim().toLowerCase());

  return (
    <Page
      title="Categories"
      description="How the catalogue and phones group apps."
      actions={
        <DialogButton label="New category" icon={IconPlus}>
          {(close) => <CategoryForm onDone={close} />}
        </DialogButton>
      }
    >
      <Group>
        <SearchInput label="Search categories" value={values.q} onChange={(q) => set({ q })} />
      </Group>
      <Loaded read={categories}>
        {({ items }) =>
          kinds.map(({ official, ...heading }) => {
            const shown = items
              .filter((each) => each.official === official && isWanted(each))
              // The few that are in use would be lost among the many official ones.
              .toSorted((a, b) => Math.sign(b.app_count) - Math.sign(a.app_count));
            return (
              <Section key={heading.title} {...heading}>
                {shown.length === 0 ? (
                  <Hint>{isFiltered ? 'None matches.' : 'There are none yet.'}</Hint>
                ) : (
                  <Rows>
                    {shown.map((category) => (
                      <CategoryRow key={category.id} category={category} />
                    ))}
                  </Rows>
                )}
              </Section>
            );
          })
        }
      </Loaded>
    </Page>
  );
}
