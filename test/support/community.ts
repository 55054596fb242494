import { GB_BYTES, MINUTE_MS } from '../../server/platform/units.shared.ts';
import { ok } from './client.ts';
import { announce, startSwarm } from './tracker.ts';

export const pointsOf = async (member) => (await ok(member.get('/api/me'))).bonusPoints;

/** The titles of a member's notifications of one type, oldest first. */
export const noticesOf = async (member, type) =>
  (await ok(member.get('/api/me/notifications'))).items
    .filter((notice) => notice.type === type)
    .map(({ title }) => title)
    .reverse();

/** A tracker with one torrent, the members maya and noor, and the moderator ines. */
export async function startCommunity({ env = {}, ...options } = {}) {
  const homeport = await startSwarm({ ...options, env: { RATE_LIMITS: 'off', ...env } });
  const { admin, clock, hash } = homeport;
  return {
    ...homeport,
    ines: await homeport.addMember('ines', { isModerator: true }),
    give: ({ id }, amount) =>
      ok(admin.post(`/api/admin/users/${id}/bonus-points`, { amount, reason: 'A gift' })),

    /** Announces as a seeder now, and every half hour for so long. */
    async seed(member, minutes, { torrent = hash, ...fields } = {}) {
      await announce(member, torrent, fields);
      for (let left = minutes; left > 0; left -= 30) {
        clock.advance(Math.min(left, 30) * MINUTE_MS);
        await announce(member, torrent, fields);
      }
    },

    /** Downloads a gigabyte, completes, and leaves. */
    async snatch(member, torrent = hash) {
      await announce(member, torrent, { event: 'started', left: 1 });
      await announce(member, torrent, { event: 'completed', downloaded: GB_BYTES });
      await announce(member, torrent, { event: 'stopped', downloaded: GB_BYTES });
    },
  };
}
