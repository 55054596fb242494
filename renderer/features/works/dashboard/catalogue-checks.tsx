import type { Answer } from '../../../app/api/contract.ts';
import { count } from '../../../ui/format.ts';
import { Check, type Finding } from '../../system/check.tsx';
import { CATALOGUE_PATH, workPath } from '../work.ts';
import { useWorks } from './use-works.ts';

type Works = Answer<'GET /api/v1/admin/works'>;

function judgeHeld({ items: [first], total }: Works): Finding {
  if (!first) return { level: 'good', text: 'None is waiting for review.' };
  return {
    level: 'attention',
    text:
      total === 1
        ? `A refresh of “${first.title}” would drop episodes, and waits for your review.`
        : `${count(total, 'refresh', 'refreshes')} would drop episodes, and wait for your review.`,
    action: {
      label: 'Review',
      to: total === 1 ? workPath(first.id) : `${CATALOGUE_PATH}?state=held`,
    },
  };
}

export default function CatalogueChecks() {
  return (
    <Check name="Held refreshes" read={useWorks({ state: 'held' })}>
      {judgeHeld}
    </Check>
  );
}
