import type { Feature } from '../../app/feature.ts';
import type { Visit } from '../../app/visit.ts';

const SETTINGS_PATH = '/admin/settings';

/** The page that shows a setting, if this feature claims it. */
export function claimedPage({ settings = [], settingsOnOwnPages = {} }: Feature, key: string) {
  if (settings.some(({ keys }) => keys.includes(key))) return SETTINGS_PATH;
  return Object.keys(settingsOnOwnPages).find((path) => settingsOnOwnPages[path]?.includes(key));
}

/** Undefined where the setting is on a page of a service that is off. */
export function pageOfSetting({ features, allFeatures }: Visit, key: string): string | undefined {
  const owner = allFeatures.find((feature) => claimedPage(feature, key));
  if (!owner) return SETTINGS_PATH;
  const page = claimedPage(owner, key);
  return page === SETTINGS_PATH || features.includes(owner) ? page : undefined;
}
