import { IconAdjustmentsHorizontal } from '@tabler/icons-react';

/** Where the tracker's admin pages stand in the navigation: folded, below the members' pages. */
export const manageNav = {
  section: 'Tracker',
  group: { label: 'Manage', icon: IconAdjustmentsHorizontal },
} as const;
