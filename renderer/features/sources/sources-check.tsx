import { sourceTitles } from '../../../server/metadata/catalogue/terms.shared.ts';
import { count } from '../../ui/format.ts';
import { Check, type Finding } from '../home/check.tsx';
import { andOthers } from '../home/wording.ts';
import { isInUse, type Source, useSources } from './source.ts';

function judge({ items }: { items: Source[] }): Finding {
  const used = items.filter(isInUse);
  const failing = used.filter(({ problem }) => problem);
  const action = { label: 'Sources', to: '/admin/sources' };
  const [first] = failing;
  if (first) {
    const text = `${sourceTitles[first.name]} failed when last asked. ${first.problem ?? ''}${andOthers(failing.length, 'source')} What is stored is still served.`;
    return { level: 'attention', text, action };
  }
  // An owner may well run on the stored catalogue alone.
  if (used.length === 0) {
    return { level: 'good', text: 'None is on. Only what is stored is served.' };
  }
  return { level: 'good', text: `${count(used.length, 'source')} in use, and none is failing.` };
}

export default function SourcesCheck() {
  return (
    <Check name="Metadata sources" read={useSources()}>
      {judge}
    </Check>
  );
}
