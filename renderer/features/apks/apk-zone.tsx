import type { ComponentProps } from 'react';
import { useRead } from '../../app/api/use-read.ts';
import { formatBytes } from '../../ui/format.ts';
import { UploadZone } from '../../ui/upload-zone.tsx';
import { type Apk, versionName } from './apk.ts';

export function ApkZone(props: Pick<ComponentProps<typeof UploadZone>, 'change' | 'send'>) {
  const maxBytes = useRead('GET /api/v1/repo').data?.max_apk_bytes;
  const limit = maxBytes ? `, up to ${formatBytes(maxBytes)} each` : '';
  return <UploadZone what="APKs" hint={`Signed${limit}.`} maxBytes={maxBytes} {...props} />;
}

export function describeArrival(apk: Apk): string {
  const published = apk.beta ? 'is published as a beta' : 'is published';
  const fate = apk.status === 'published' ? published : 'waits for an admin’s review';
  return `Version ${versionName(apk)} ${fate}.`;
}

export const BETA_LABEL = 'Upload as a beta';
