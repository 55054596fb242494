import { Checkbox, Stack } from '@mantine/core';
import type { GetInputPropsReturnType } from '@mantine/form';

const rights = [
  {
    name: 'sees_private_apps',
    label: 'Sees private apps',
    description: 'Except those that are narrowed to chosen accounts.',
  },
  {
    name: 'is_uploader',
    label: 'Uploader',
    description: 'Adds apps, whose versions wait for an admin’s review.',
  },
  {
    name: 'is_moderator',
    label: 'Moderator',
    description: 'Reviews, edits and deletes torrents, and can ban members.',
  },
  { name: 'is_admin', label: 'Admin', description: 'Can see and change everything.' },
] as const;

interface RightsFieldsProps {
  form: {
    getInputProps(
      name: (typeof rights)[number]['name'],
      options: { type: 'checkbox' },
    ): GetInputPropsReturnType;
  };
}

export function RightsFields({ form }: RightsFieldsProps) {
  return (
    <Stack gap="sm">
      {rights.map(({ name, ...text }) => (
        <Checkbox key={name} {...text} {...form.getInputProps(name, { type: 'checkbox' })} />
      ))}
    </Stack>
  );
}
