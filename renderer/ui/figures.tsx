import { SimpleGrid, Text } from '@mantine/core';

/** A few numbers to take in at a glance. */
export function Figures({ figures }: { figures: Record<string, string> }) {
  return (
    <SimpleGrid component="dl" type="container" cols={{ base: 2, '22rem': 4 }} m={0}>
      {Object.entries(figures).map(([label, value]) => (
        <div key={label}>
          <Text component="dt" size="sm" c="dimmed">
            {label}
          </Text>
          <Text component="dd" fz="1.5rem" fw={650} lh={1.25}>
            {value}
          </Text>
        </div>
      ))}
    </SimpleGrid>
  );
}
