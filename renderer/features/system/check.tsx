import { Button, ThemeIcon } from '@mantine/core';
import { IconAlertTriangle, IconCheck, IconHourglass, IconX } from '@tabler/icons-react';
import { createContext, type ReactNode, use, useEffect } from 'react';
import { Link } from 'react-router';
import type { Read } from '../../app/api/use-read.ts';
import { Row } from '../../ui/rows.tsx';

const looks = {
  checking: { color: 'gray', Icon: IconHourglass, label: 'Checking' },
  good: { color: 'green', Icon: IconCheck, label: 'All right' },
  attention: { color: 'yellow', Icon: IconAlertTriangle, label: 'Needs attention' },
  broken: { color: 'red', Icon: IconX, label: 'Not working' },
};

export type Level = keyof typeof looks;

export interface Finding {
  level: Level;
  text: ReactNode;
  /** Where to put it right. */
  action?: { label: string; to: string };
}

/** How each check tells the dashboard its level, for the sentence that sums them up. */
export const ReportLevel = createContext<(name: string, level: Level) => void>(() => undefined);

interface CheckProps<Data> {
  name: string;
  read: Read<Data>;
  children: (data: Data) => Finding;
}

function findingOf<Data>({ read, children: judge }: CheckProps<Data>): Finding {
  if (read.isError) return { level: 'broken', text: read.error.message };
  return read.isPending ? { level: 'checking', text: 'Checking…' } : judge(read.data);
}

/** One line of the dashboard's status. */
export function Check<Data>(props: CheckProps<Data>) {
  const { name } = props;
  const { level, text, action } = findingOf(props);
  const { color, Icon, label } = looks[level];
  const report = use(ReportLevel);
  useEffect(() => report(name, level), [report, name, level]);

  return (
    <Row
      picture={
        <ThemeIcon
          role="img"
          aria-label={label}
          variant="light"
          color={color}
          radius="xl"
          size={32}
        >
          <Icon size={18} />
        </ThemeIcon>
      }
      title={name}
      detail={text}
      actions={
        action && (
          <Button component={Link} to={action.to} variant="default" size="xs">
            {action.label}
          </Button>
        )
      }
    />
  );
}
