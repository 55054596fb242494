import { FieldRow } from '../fields/field-row.tsx';
import { workSpecs } from '../fields/specs.ts';
import type { Work } from '../work.ts';

export type FieldName = keyof typeof workSpecs;

export const fieldOf = (work: Work, name: string) =>
  work.fields.find(({ field }) => field === name);

/** Those of the named fields that this kind of work has. */
export function FieldRows({ work, names }: { work: Work; names: FieldName[] }) {
  return (
    <div>
      {names.map((name) => {
        const field = fieldOf(work, name);
        return (
          field && <FieldRow key={name} workId={work.id} field={field} spec={workSpecs[name]} />
        );
      })}
    </div>
  );
}
