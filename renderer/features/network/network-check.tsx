import { useRead } from '../../app/api/use-read.ts';
import { Check } from '../system/check.tsx';
import { isLocalOnly } from './reach.ts';

export default function NetworkCheck() {
  return (
    <Check name="Network" read={useRead('GET /api/v1/admin/system')}>
      {({ base_url }) =>
        isLocalOnly(base_url)
          ? {
              level: 'attention',
              text: 'Phones cannot reach Homeport: only this machine can.',
              action: { label: 'Network settings', to: '/admin/settings' },
            }
          : { level: 'good', text: `Open to other devices at ${base_url}` }
      }
    </Check>
  );
}
