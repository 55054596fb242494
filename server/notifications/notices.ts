import { isActive, type User } from '../accounts/users/users.ts';
import type { Context } from '../platform/context.ts';
import { isOneOf } from '../platform/database/queries.shared.ts';
import type { Tx } from '../platform/database/transaction.ts';
import type { Service } from '../platform/module.ts';
import { baseUrl } from '../platform/network/settings.ts';
import { channelsRoutedFor } from './channels/routing.ts';
import { addToInbox } from './inbox/inbox.ts';
import { type Message, oneLine } from './message.ts';
import { owe } from './outbox/outbox.ts';

const audiences = {
  everyone: () => true,
  staff: (user: User) => user.isAdmin || user.isModerator,
  admins: (user: User) => user.isAdmin,
};

/** A kind of thing that members are told of, and can route to a channel. */
interface NoticeType {
  type: string;
  /** Completes "Tell me when …". */
  label: string;
  /** While it is off, nobody is offered the type. */
  service?: Service;
  /** Who can get it. */
  audience?: keyof typeof audiences;
  severity?: Message['severity'];
}

interface Notice {
  /** Accounts by id, or all of the type's audience. */
  to: readonly (number | null)[] | 'audience';
  /** Who did it. They are not told of their own doing. */
  by?: { userId: number | null };
  title: string;
  text?: string;
  /** A path of the console. */
  link?: string;
}

const noticeTypes: NoticeType[] = [];

export const noticeTypesFor = (ctx: Context, user: User) =>
  noticeTypes.filter(
    ({ service, audience = 'everyone' }) =>
      audiences[audience](user) && (!service || ctx.settings.get(service.enabled)),
  );

/** Declares a type, and gives the function that tells of one with the caller's commit. */
export function defineNotice(type: NoticeType): (tx: Tx, notice: Notice) => Promise<void> {
  noticeTypes.push(type);
  return async (tx, notice) => {
    const { by, link } = notice;
    const [title, text] = [oneLine(notice.title), oneLine(notice.text ?? '')];
    const message: Message = {
      event: type.type,
      at: new Date(tx.clock.now()).toISOString(),
      severity: type.severity ?? 'info',
      title,
      text: text ? `${title}: ${text}` : title,
      body: text,
      link: link && baseUrl(tx) + link,
      // Members are not told which of the staff it was.
      actor: 'Homeport',
      target: null,
      detail: { title, text },
    };
    for (const { id: userId } of await recipientsOf(tx, type, notice)) {
      if (userId === by?.userId) continue;
      await addToInbox(tx, { userId, type: type.type, title, text, link: link ?? null });
      for (const channel of await channelsRoutedFor(tx, userId, type.type)) {
        await owe(tx, channel, message);
      }
    }
  };
}

async function recipientsOf({ db }: Tx, { audience = 'everyone' }: NoticeType, { to }: Notice) {
  let users = db.selectFrom('users').selectAll().where(isActive);
  if (to !== 'audience') {
    users = users.where((eb) =>
      isOneOf(
        eb.ref('id'),
        to.filter((id) => id !== null),
      ),
    );
  }
  if (audience !== 'everyone') {
    users = users.where((eb) => eb('isAdmin', '=', true).or('isModerator', '=', true));
  }
  return (await users.execute()).filter(audiences[audience]);
}
