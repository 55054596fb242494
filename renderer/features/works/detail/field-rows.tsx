import type { FieldSpec } from '../fields/editor.ts';
import { FieldRow } from '../fields/field-row.tsx';
import { workSpecs } from '../fields/specs.ts';
import type { Work } from '../work.ts';

export type FieldName = keyof typeof workSpecs;

export const fieldOf = (work: Work, name: string) =>
  work.fields.find(({ field }) => field === name);

/** Sources give a content rating for each country. Only a lock gives one for all. */
function specOf({ certifications, locks }: Work, name: FieldName): FieldSpec {
  const spec = workSpecs[name];
  if (name !== 'contentRating' || locks.some(({ field }) => field === name)) return spec;
  const byCountry = Object.entries(certifications).map((entry) => entry.join(': '));
  return { ...spec, whenEmpty: byCountry.join(' · ') || undefined };
}

/** Those of the named fields that this kind of work has. */
export function FieldRows({ work, names }: { work: Work; names: FieldName[] }) {
  return (
    <div>
      {names.map((name) => {
        const field = fieldOf(work, name);
        return (
          field && <FieldRow key={name} workId={work.id} field={field} spec={specOf(work, name)} />
        );
      })}
    </div>
  );
}
