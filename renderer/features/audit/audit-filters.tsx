import { NativeSelect, SimpleGrid } from '@mantine/core';
import { actionKinds } from '../../../server/platform/audit/actions.shared.ts';
import { FilterInput } from '../../ui/filter-input.tsx';
import { useFilters } from '../../ui/use-filters.ts';

/** A day as the visitor's clock has it. The server would read a bare date in UTC. */
function localTime(date: string, time: string): string | undefined {
  const ms = Date.parse(`${date}T${time}`);
  return Number.isNaN(ms) ? undefined : new Date(ms).toISOString();
}

export function useAuditFilters() {
  const filters = useFilters(['action', 'actor', 'target', 'ip', 'from', 'to']);
  const { from, to } = filters.values;
  const query = {
    ...filters.values,
    from: localTime(from, '00:00'),
    to: localTime(to, '23:59:59.999'),
  };
  return { ...filters, query };
}

export function AuditFilters() {
  const { values, set } = useAuditFilters();
  const bind = (name: keyof typeof values) => ({
    value: values[name],
    onChange: (value: string) => set({ [name]: value }),
  });
  // A link may filter by an action that is not among the choices.
  const isListed = values.action === '' || actionKinds.some(({ value }) => value === values.action);
  const actions = [
    { value: '', label: 'Anything' },
    ...actionKinds,
    ...(isListed ? [] : [values.action]),
  ];

  return (
    <SimpleGrid cols={{ base: 2, sm: 3, lg: 6 }} spacing="xs">
      <NativeSelect
        label="What"
        data={actions}
        value={values.action}
        onChange={({ currentTarget }) => set({ action: currentTarget.value })}
      />
      <FilterInput label="Who" placeholder="Any name" {...bind('actor')} />
      <FilterInput label="Concerning" placeholder="Any name" {...bind('target')} />
      <FilterInput label="IP address" placeholder="Any address" {...bind('ip')} />
      <FilterInput label="From" type="date" max="9999-12-31" {...bind('from')} />
      <FilterInput label="Until" type="date" max="9999-12-31" {...bind('to')} />
    </SimpleGrid>
  );
}
