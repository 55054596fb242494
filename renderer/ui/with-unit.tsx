import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Makes a number field short, and writes its unit after it. */
export const withUnit = (unit?: string) => ({
  styles: { wrapper: { width: '8rem', marginBlock: 0 } },
  inputContainer: (input: ReactNode) => (
    <Group gap="xs" mt={5}>
      {input}
      <Text size="sm">{unit}</Text>
    </Group>
  ),
});
