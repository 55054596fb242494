import type { Answer } from '../../../app/api/contract.ts';
import { count } from '../../../ui/format.ts';
import { Check, type Finding } from '../../home/check.tsx';
import { andOthers } from '../../home/wording.ts';
import { CATALOGUE_PATH, catalogueEntryPath } from '../work.ts';
import { useWorks } from './use-works.ts';

type Works = Answer<'GET /api/v1/admin/works'>;

function judgeHeld({ items: [first], total }: Works): Finding {
  if (!first) return null;
  return {
    level: 'waiting',
    text:
      total === 1
        ? `A refresh of “${first.title}” would drop episodes, and waits for your review.`
        : `${count(total, 'refresh', 'refreshes')} would drop episodes, and wait for your review.`,
    action: {
      label: 'Review',
      to: total === 1 ? catalogueEntryPath(first.id) : `${CATALOGUE_PATH}?state=held`,
    },
  };
}

function judgeFailing({ items: [first], total }: Works): Finding {
  if (!first) return null;
  return {
    // Clients are still served, and a work that its source has dropped would warn for ever.
    level: 'waiting',
    text: `“${first.title}” could not be refreshed, so what is stored is served. ${first.failure ?? ''}${andOthers(total, 'work')}`,
    action: {
      label: 'Look into it',
      to: total === 1 ? catalogueEntryPath(first.id) : `${CATALOGUE_PATH}?state=failing`,
    },
  };
}

export default function CatalogueChecks() {
  return (
    <>
      <Check name="Held refreshes" read={useWorks({ state: 'held' })}>
        {judgeHeld}
      </Check>
      <Check name="Failed refreshes" read={useWorks({ state: 'failing' })}>
        {judgeFailing}
      </Check>
    </>
  );
}
