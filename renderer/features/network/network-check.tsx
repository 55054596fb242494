import { useRead } from '../../app/api/use-read.ts';
import { Check, type Finding } from '../home/check.tsx';
import { describeEnd, type Network } from './network.ts';
import { isLocalOnly } from './reach.ts';

export default function NetworkCheck() {
  const network = useRead('GET /api/v1/admin/network');
  const settings = useRead('GET /api/v1/admin/settings');
  const check = (name: string, key: string, judge: typeof judgeReach) => {
    const setting = settings.data?.items.find((each) => each.key === key);
    const fixedBy = setting?.fixed ? setting.variable : null;
    return (
      <Check name={name} read={network}>
        {(loaded) =>
          settings.isPending ? { level: 'checking', text: null } : judge(loaded, fixedBy)
        }
      </Check>
    );
  };
  return (
    <>
      {check('Network', 'network.lanAccess', judgeReach)}
      {check('HTTPS', 'network.https', judgeHttps)}
    </>
  );
}

function judgeReach(network: Network, fixedBy: string | null): Finding {
  const {
    base_url,
    address_change,
    local_name: { name, wanted },
  } = network;
  const attention = (text: string): Finding => ({
    level: 'attention',
    text,
    action: { label: 'Network settings', to: '/admin/network' },
  });
  if (isLocalOnly(base_url)) {
    // An admin who came by another name came through a proxy, whose address is yet to be set.
    if (fixedBy && !network.is_open && isLocalOnly(location.origin)) {
      return { level: 'off', text: `Only this machine can connect, as ${fixedBy} asks.` };
    }
    return attention('Phones cannot reach Homeport: only this machine can.');
  }
  if (address_change) {
    const { from, to } = address_change;
    return attention(`This machine’s address changed from ${from} to ${to}.`);
  }
  if (name && name !== wanted) return attention(`Another device has taken the name ${wanted}.`);
  return { level: 'good', text: `Open to other devices at ${base_url}` };
}

function judgeHttps({ https }: Network, fixedBy: string | null): Finding {
  const { is_enabled, problem, files_problem, certificates, urls } = https;
  const action = { label: 'HTTPS settings', to: '/admin/network?tab=https' };
  if (!is_enabled) {
    if (fixedBy) return { level: 'off', text: `Off, as ${fixedBy} asks.` };
    const text = 'Off, so there is no certificate to renew.';
    return { level: 'off', text, action: { ...action, label: 'Switch on' } };
  }
  if (problem) return { level: 'broken', text: problem, action };
  const ending =
    certificates.find(({ state }) => state === 'expired') ??
    certificates.find(({ state }) => state === 'expiring');
  if (ending) {
    const text = `Your certificate for ${ending.names.join(', ')} ${describeEnd(ending)}.`;
    return { level: ending.state === 'expired' ? 'broken' : 'attention', text, action };
  }
  if (files_problem) {
    const text = `Your certificate’s files cannot be used. ${files_problem}`;
    return { level: 'attention', text, action };
  }
  const [soonest] = certificates.toSorted((a, b) => a.expires_at.localeCompare(b.expires_at));
  const life = soonest
    ? `Your certificate ${describeEnd(soonest)}`
    : 'Its certificate renews itself';
  return { level: 'good', text: `${life}. Serving at ${urls[0] ?? 'its own port'}` };
}
