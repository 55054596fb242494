import { Paper, Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Brand } from './brand.tsx';
import { usePageTitle } from './page.tsx';

interface StandaloneProps {
  title: string;
  width?: number;
  /** Drawn between the logo and the card. */
  above?: ReactNode;
  children: ReactNode;
}

/** A page of one card, without the navigation. */
export function Standalone({ title, width = 420, above, children }: StandaloneProps) {
  usePageTitle(title);
  return (
    <Stack component="main" align="center" gap="xl" px="md" pt="8vh" pb="xl">
      <Brand size={40} />
      {above}
      <Paper withBorder w="100%" maw={width} p={{ base: 'lg', xs: 'xl' }}>
        <Stack>
          <Title order={1} fz="1.35rem">
            {title}
          </Title>
          {children}
        </Stack>
      </Paper>
    </Stack>
  );
}
