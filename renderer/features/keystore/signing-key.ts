import type { ReactNode } from 'react';
import type { Item } from '../../app/api/contract.ts';

export type SigningKey = Item<'GET /api/v1/admin/repo/keys'>;

export interface KeyChooserProps {
  /** Gets a key that Homeport has tested, and neither uses nor keeps until it is activated. */
  onChosen: (key: SigningKey) => void;
  otherActions?: ReactNode;
}

/** A plain name as a certificate has it. One in keytool's spelling, such as `CN=A, O=B`, stays. */
export function distinguishedName(typed: string): string | undefined {
  if (typed === '') return undefined;
  return typed.includes('=') ? typed : `CN=${typed.replace(/[,;"\\]/g, '\\$&')}`;
}
