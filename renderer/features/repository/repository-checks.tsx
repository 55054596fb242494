import { count } from '../../ui/format.ts';
import { Check } from '../system/check.tsx';
import { IndexState } from './index-state.tsx';
import { useOverview } from './overview.ts';

export default function RepositoryChecks() {
  const overview = useOverview();
  return (
    <>
      <Check name="App index" read={overview}>
        {({ index }) => {
          const text = <IndexState index={index} />;
          return index.error === null
            ? { level: 'good', text }
            : { level: 'broken', text, action: { label: 'Repository', to: '/admin/repo' } };
        }}
      </Check>
      <Check name="Review" read={overview}>
        {({ counts: { pending_apks } }) =>
          pending_apks === 0
            ? { level: 'good', text: 'No APK is waiting.' }
            : {
                level: 'attention',
                text: `${count(pending_apks, 'APK is', 'APKs are')} waiting for you.`,
                action: { label: 'Review', to: '/admin/apps?status=pending' },
              }
        }
      </Check>
    </>
  );
}
