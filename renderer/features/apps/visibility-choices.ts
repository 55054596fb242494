export const visibilityChoices = [
  {
    value: 'public',
    label: 'Public',
    description: 'Anyone who can reach Homeport can see and install it.',
  },
  {
    value: 'private',
    label: 'Private',
    description: 'Only accounts that see private apps, and their phones.',
  },
];
