import { Text } from '@mantine/core';

/** Text that somebody typed, with its line breaks, in its own language and direction. */
export function UserText({ lang, children }: { lang?: string; children: string }) {
  return (
    <Text size="sm" lang={lang} dir="auto" style={{ whiteSpace: 'pre-line' }}>
      {children}
    </Text>
  );
}
