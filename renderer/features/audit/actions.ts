import { humanize } from '../../ui/format.ts';

/** The actions whose own words would read badly. */
const wordings: Record<string, string> = {
  'auth.login': 'Signed in',
  'auth.login_failed': 'Sign-in failed',
  'auth.logout': 'Signed out',
  'auth.refresh': 'Token refreshed',
  'auth.refresh_reused': 'Spent token used again',
  'apk.evicted': 'Old APK deleted to make room',
  'app.audience_changed': 'App’s audience changed',
  'app.maintainer_added': 'Co-maintainer added',
  'app.maintainer_removed': 'Co-maintainer removed',
  'job.rerun': 'Job run again',
  'repo.config_updated': 'Repository setting changed',
  'repo.key_changed': 'Signing key changed',
};

export const describeAction = (action: string) => wordings[action] ?? humanize(action);

/** The filter's choices, by how their actions start. */
export const actionKinds = [
  { value: 'auth.', label: 'Sign-ins' },
  { value: 'user.', label: 'Accounts' },
  { value: 'invite.', label: 'Invites' },
  { value: 'api_key.', label: 'API keys' },
  { value: 'app.', label: 'Apps' },
  { value: 'apk.', label: 'APKs' },
  { value: 'deploy_token.', label: 'Deploy tokens' },
  { value: 'category.', label: 'Categories' },
  { value: 'repo.', label: 'Repository' },
  { value: 'setting.', label: 'Settings' },
  { value: 'job.', label: 'Jobs' },
];
