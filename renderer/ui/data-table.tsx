import { type MantineBreakpoint, Table, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';

export interface Column<Entry> {
  title: string;
  cell: (entry: Entry) => ReactNode;
  /** Left out on screens narrower than this. */
  visibleFrom?: MantineBreakpoint;
}

interface DataTableProps<Entry> {
  entries: Entry[];
  columns: Column<Entry>[];
  actions?: (entry: Entry) => ReactNode;
}

/** For long lists that are read by column. What a narrow screen hides belongs in a row's details. */
export function DataTable<Entry extends { id: number | string }>({
  entries,
  columns,
  actions,
}: DataTableProps<Entry>) {
  return (
    <Table verticalSpacing={6} horizontalSpacing={6}>
      <Table.Thead>
        <Table.Tr>
          {columns.map(({ title, visibleFrom }) => (
            <Table.Th key={title} visibleFrom={visibleFrom} c="dimmed" fz="xs" fw={600}>
              {title}
            </Table.Th>
          ))}
          {actions && (
            <Table.Th w={0}>
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {entries.map((entry) => (
          <Table.Tr key={entry.id}>
            {columns.map(({ title, cell, visibleFrom }) => (
              <Table.Td key={title} visibleFrom={visibleFrom} style={{ overflowWrap: 'anywhere' }}>
                {cell(entry)}
              </Table.Td>
            ))}
            {actions && (
              <Table.Td ta="right" style={{ whiteSpace: 'nowrap' }}>
                {actions(entry)}
              </Table.Td>
            )}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
