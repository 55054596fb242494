import { expect, test } from 'vitest';
import { pageOfSetting } from '../../renderer/features/settings/places.ts';

const tracker = {
  settings: [{ keys: ['tracker.enabled'] }],
  settingsOnOwnPages: { '/admin/tracker': ['tracker.udpPort'] },
};

test.each([
  ['tracker.enabled', '/admin/settings', '/admin/settings'],
  ['tracker.udpPort', '/admin/tracker', undefined],
  ['unclaimed', '/admin/settings', '/admin/settings'],
])('%s is found at %s, and while the tracker is off at %s', (key, whileOn, whileOff) => {
  const pageWith = (features) => pageOfSetting({ features, allFeatures: [tracker] }, key);
  expect([pageWith([tracker]), pageWith([])]).toEqual([whileOn, whileOff]);
});
