import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './rows.module.css';

interface RowsProps {
  /** The texts are short, so a phone has room for the actions beside them. */
  terse?: boolean;
  children: ReactNode;
}

/** A list of things, each with its actions. Unlike a table, it folds to any width. */
export function Rows({ terse, children }: RowsProps) {
  return (
    <ul className={classes.rows} data-terse={terse}>
      {children}
    </ul>
  );
}

interface RowProps {
  picture?: ReactNode;
  title: ReactNode;
  badges?: ReactNode;
  detail?: ReactNode;
  actions?: ReactNode;
  /** Drawn below, at the full width. */
  children?: ReactNode;
}

export function Row({ picture, title, badges, detail, actions, children }: RowProps) {
  return (
    <li className={classes.row}>
      <Group gap="xs" justify="flex-end">
        <Group wrap="nowrap" gap="sm" flex="1 1 var(--row-text-width, 12rem)" miw={0}>
          {picture}
          <Stack gap={2} miw={0}>
            <div className={classes.heading}>
              <Text component="div" size="sm" fw={600} miw={0}>
                {title}
              </Text>
              {badges}
            </div>
            {detail && (
              <Text component="div" size="sm" c="dimmed">
                {detail}
              </Text>
            )}
          </Stack>
        </Group>
        {actions && (
          <Group gap={6} mih={32}>
            {actions}
          </Group>
        )}
      </Group>
      {children}
    </li>
  );
}
