import { sourceTitles } from '../../../server/metadata/catalogue/terms.shared.ts';
import { count } from '../../ui/format.ts';
import { Check, type Finding } from '../system/check.tsx';
import { isInUse, type Source, useSources } from './source.ts';

function judge({ items }: { items: Source[] }): Finding {
  const used = items.filter(isInUse);
  const failing = used.filter(({ problem }) => problem).map(({ name }) => sourceTitles[name]);
  const action = { label: 'Sources', to: '/admin/sources' };
  if (failing.length > 0) {
    const text = `${new Intl.ListFormat('en').format(failing)} failed when last asked. What is stored is still served.`;
    return { level: 'attention', text, action };
  }
  // An owner may well run on the stored catalogue alone.
  if (used.length === 0)
    return { level: 'good', text: 'None is on. Only what is stored is served.' };
  return { level: 'good', text: `${count(used.length, 'source')} in use, and none is failing.` };
}

export default function SourcesCheck() {
  return (
    <Check name="Metadata sources" read={useSources()}>
      {judge}
    </Check>
  );
}
