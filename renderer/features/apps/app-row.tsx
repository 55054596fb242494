import { Badge } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Picture } from '../../ui/picture.tsx';
import { Row } from '../../ui/rows.tsx';
import { Time } from '../../ui/time.tsx';
import type { AppSummary } from './app.ts';

export function PrivateBadge({ app }: { app: AppSummary }) {
  if (app.visibility === 'public') return null;
  return (
    <Badge color="gray" leftSection={<IconLock size={12} />}>
      Private
    </Badge>
  );
}

interface AppRowProps {
  app: AppSummary;
  badges?: ReactNode;
  /** Said after the package name. */
  remark?: string;
  children?: ReactNode;
}

/** An app in a list of those that the visitor manages. */
export function AppRow({ app, badges, remark, children }: AppRowProps) {
  const { id, title, pending_apks, suggested_version_name, last_published_at } = app;
  return (
    <Row
      picture={<Picture url={app.icon_url} name={title} />}
      title={<Link to={`/my-apps/${id}`}>{title}</Link>}
      badges={
        <>
          <PrivateBadge app={app} />
          {pending_apks > 0 && <Badge color="yellow">{pending_apks} in review</Badge>}
          {badges}
        </>
      }
      detail={
        <>
          {[app.package_name, suggested_version_name, remark].filter(Boolean).join(' · ')} ·{' '}
          {last_published_at ? <Time at={last_published_at} /> : 'Nothing published'}
        </>
      }
    >
      {children}
    </Row>
  );
}
