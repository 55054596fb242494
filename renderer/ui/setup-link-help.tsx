import { Code, List } from '@mantine/core';

export function SetupLinkHelp() {
  return (
    <List size="sm" spacing="xs">
      <List.Item>The desktop app opens the link by itself, in its own window.</List.Item>
      <List.Item>
        In a terminal, the link is printed under the line <Code>Homeport is ready</Code>.
      </List.Item>
      <List.Item>Each start makes a new link, and the one before stops working.</List.Item>
    </List>
  );
}
