import { z } from 'zod';
import { line } from '../../platform/http/schemas.ts';

/** An e-mail address, or null for one left empty. Homeport does not check who reads it. */
export const optionalEmail = line(254)
  .normalize('NFC')
  .toLowerCase()
  .refine(
    (text) => text === '' || z.regexes.unicodeEmail.test(text),
    'Write an address such as ada@example.org.',
  )
  .nullable()
  .transform((text) => (text === '' ? null : text));
