import type { Icon } from '@tabler/icons-react';
import type { ComponentType } from 'react';

export type Audience = 'anyone' | 'member' | 'staff' | 'admin';

/** The headings of the navigation, in order. */
export const navSections = [
  'Home',
  'App repository',
  'Tracker',
  'Moderation',
  'Tracker admin',
  'Metadata',
  'Administration',
  'You',
] as const;

export type NavSection = (typeof navSections)[number];

/** An entry that unfolds into several pages, which keeps a long section short. */
export interface NavGroup {
  label: string;
  icon: Icon;
}

export interface Page {
  path: string;
  audience: Audience;
  /** Wrapped in `lazy`, so that its code loads with the page. */
  Component: ComponentType;
  nav?: { section: NavSection; label: string; icon: Icon; group?: NavGroup };
  /** Drawn without the navigation. */
  standalone?: boolean;
  /** Offered early in the navigation, but not where a visit begins. */
  neverLanding?: boolean;
  /** Open before setup is complete. */
  beforeSetup?: boolean;
}

export interface SettingsGroup {
  title: string;
  description?: string;
  keys: string[];
}

/** The tabs of /admin/settings. */
export type SettingsTab = 'services' | 'connections' | 'limits' | 'upkeep';

/** Everything that one feature adds to the console. */
export interface Feature {
  /** While this service is off, the feature's pages, checks and panels are gone. */
  service?: string;
  pages?: Page[];
  /** Lines of Home's answer to "is everything all right?". Each draws `<Check>`s. */
  checks?: ComponentType[];
  /** Each draws a `<ServiceCard>` on Home. */
  serviceCards?: ComponentType[];
  /** Each draws `<FirstStep>`s of Home's checklist. */
  firstSteps?: ComponentType[];
  homePanels?: ComponentType[];
  /** How to set up each kind of client that the server names, by its id. Shown at /connect. */
  clientGuides?: Record<string, ComponentType<{ client: string }>>;
  accountPanels?: ComponentType[];
  /** On an account's admin page, where the address gives its `id`. */
  userPanels?: ComponentType[];
  /** Beside the bell, for those who are signed in. */
  headerItems?: ComponentType[];
  /** Work that an admin can start from /admin/jobs. */
  jobPanels?: ComponentType[];
  /** Shown at /admin/settings even while the service is off, so that its switch stays in reach. */
  settings?: (SettingsGroup & { tab: SettingsTab })[];
  /** Settings that the feature's own pages show, by address. Unclaimed ones fall under "Other". */
  settingsOnOwnPages?: Record<string, string[]>;
}
