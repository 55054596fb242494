import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { Input } from '../../app/api/contract.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Listed } from '../../ui/listed.tsx';
import { TYPING_PAUSE_MS } from '../../ui/typing-pause.ts';
import type { AppSummary } from './app.ts';

interface AppChooserProps {
  among: Input<'GET /api/v1/apps'>['query'];
  empty: ReactNode;
  /** Given the field to draw, and the app that is chosen in it: at first, the first. */
  children: (field: ReactNode, app: AppSummary) => ReactNode;
}

/** For a page that is about any one app, among however many. */
export function AppChooser({ among, empty, children }: AppChooserProps) {
  const [picked, setPicked] = useState<AppSummary>();
  const [typed, setTyped] = useState('');
  const [settled] = useDebouncedValue(typed, TYPING_PAUSE_MS);
  const all = useRead('GET /api/v1/apps', { query: among });
  const chosen = picked ?? all.data?.items[0];
  // While nobody types, the field holds the chosen app's label, which is no search.
  const q = !settled || (chosen && settled === labelOf(chosen)) ? undefined : settled;
  const found = useRead('GET /api/v1/apps', { query: { ...among, q } }).data?.items ?? [];
  const offered = chosen && !found.some(({ id }) => id === chosen.id) ? [...found, chosen] : found;

  const field = (
    <Select
      label="App"
      searchable
      allowDeselect={false}
      maxLength={200}
      data={offered.map((app) => ({ value: String(app.id), label: labelOf(app) }))}
      filter={({ options }) => options}
      value={chosen ? String(chosen.id) : null}
      onChange={(id) => setPicked(offered.find((app) => String(app.id) === id))}
      onSearchChange={setTyped}
      onFocus={({ currentTarget }) => currentTarget.select()}
    />
  );
  return (
    <Listed read={all} empty={empty}>
      {() => chosen && children(field, chosen)}
    </Listed>
  );
}

const labelOf = ({ title, package_name }: AppSummary) => `${title} (${package_name})`;
