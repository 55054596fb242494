import { Box, Title } from '@mantine/core';
import { Empty, type EmptyProps } from './empty.tsx';
import { usePageTitle } from './page.tsx';

/** Takes the place of a whole page, and says why. */
export function PageNotice({ title, ...notice }: EmptyProps & { title: string }) {
  usePageTitle(title);
  const heading = (
    <Title order={1} fz="1.25rem">
      {title}
    </Title>
  );
  return (
    <Box py="10vh">
      <Empty {...notice} title={heading} />
    </Box>
  );
}
