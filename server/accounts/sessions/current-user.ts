import { z } from 'zod';
import { actorOf, themes, type User } from '../users/users.ts';

/** What the console needs to know of an account before it draws a page. */
export const currentUser = z.object({
  id: z.int(),
  username: z.string(),
  displayName: z.string(),
  isAdmin: z.boolean(),
  isModerator: z.boolean(),
  isUploader: z.boolean(),
  locale: z.string(),
  theme: z.enum(themes),
});

export function presentCurrentUser(user: User) {
  const { id, username, displayName, locale, theme } = user;
  const { isAdmin, isModerator, isUploader } = actorOf(user, null, null);
  return { id, username, displayName, isAdmin, isModerator, isUploader, locale, theme };
}
