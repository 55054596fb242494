import { createHash } from 'node:crypto';
import bencode from 'bencode';
import { expect, test } from 'vitest';
import { workDifficulty } from '../../../server/accounts/registration/work.ts';
import { transact } from '../../../server/platform/database/transaction.ts';
import {
  button,
  describeInBrowser,
  downloadFrom,
  drop,
  field,
  file,
  flawsOf,
  heading,
  link,
  navigate,
  PHONE,
  row,
  section,
  see,
  shownValue,
  submitDialog,
  visit,
} from '../../support/browser.ts';
import { Client } from '../../support/client.ts';
import { sendRegistration } from '../../support/joining.ts';
import { followFirstStep, setUp, startEmpty, tickedOff } from '../../support/journeys.ts';
import { makeTorrent } from '../../support/torrents.ts';
import { announce, unpack } from '../../support/tracker.ts';

const TITLE = 'The.Lantern.Keepers.S01E02.1080p.WEB-DL.H.264-TIDE';
const SIZE = 700 * 1024 * 1024;

// A torrent names Homeport as its member's browser did, and the clients here must reach that.
const host = '127.0.0.1';

/** Does what a torrent client does with the file, and gives the peers that it is told of. */
async function openInClient(bytes, fields) {
  const torrent = bencode.decode(bytes);
  const url = new URL(Buffer.from(torrent.announce).toString());
  const client = Object.assign(new Client(url.origin), { passkey: url.pathname.split('/').at(-1) });
  const hash = createHash('sha1').update(bencode.encode(torrent.info)).digest('hex');
  const { failure, peers } = await announce(client, hash, { event: 'started', ...fields });
  expect(failure).toBeUndefined();
  return unpack(peers);
}

describeInBrowser('a new owner', () => {
  test('invites a friend, who shares a torrent, and finds it with Prowlarr', async () => {
    const homeport = await startEmpty({ host });
    const owner = homeport.page;
    await setUp(owner);
    // The usual proof of work takes a random time, which on a busy machine can outlast any wait.
    await transact(homeport.ctx, (tx) => tx.settings.store(tx, workDifficulty, 8));

    await followFirstStep(owner, 'Bring in a friend');
    await button(owner, 'New invite').click();
    await button(owner, 'Make the invite').click();
    const { pathname, search } = new URL(await shownValue(owner, 'Invite link'));
    expect(await flawsOf(owner)).toEqual([]);
    await submitDialog(owner, 'Done');

    const friend = await visit(homeport, pathname + search, { host, viewport: PHONE });
    await sendRegistration(friend, 'mia');
    await button(friend, 'mia').waitFor();
    await button(friend, 'Menu').click();
    await link(friend, 'Upload').click();
    const original = makeTorrent({ name: `${TITLE}.mkv`, size: SIZE, private: false });
    await drop(friend, file('lantern.torrent', original));
    await see(friend, '700 MB in 1 file');
    expect(await field(friend, 'Title').inputValue()).toBe(TITLE);
    expect(await flawsOf(friend)).toEqual([]);
    await button(friend, 'Upload').click();
    await see(friend, 'Download the file again, and seed that one');
    await openInClient(await downloadFrom(link(friend, 'Download')), { port: 6881 });

    await link(owner, 'Home').click();
    await tickedOff(owner, 'Bring in a friend');
    await link(row(section(owner, 'Waiting for review'), '1 torrent is waiting'), 'Review').click();
    await button(row(owner, TITLE), 'Accept').click();
    await submitDialog(owner, 'Accept');
    await see(owner, 'Nothing is waiting');

    await link(owner, 'Connect').click();
    await owner.getByRole('tab', { name: /^Prowlarr/ }).click();
    const asProwlarr = { 'user-agent': 'Prowlarr/1.30' };
    const prowlarr = new Client(await shownValue(owner, 'Torznab URL'), asProwlarr);
    const key = await shownValue(owner, 'Torznab key');
    const found = await prowlarr.get(`/api?t=tvsearch&q=lantern+keepers&season=1&apikey=${key}`);
    const [, enclosure] = /<enclosure url="([^"]+)"/.exec(found.bytes.toString());
    const fetched = await new Client(enclosure.replaceAll('&amp;', '&'), asProwlarr).get('');
    const leeching = { peer: 'b', port: 6882, left: SIZE };
    expect(await openInClient(fetched.bytes, leeching)).toEqual([expect.stringMatching(/:6881$/)]);
    await see(owner, 'It has called');
    await see(owner, /Prowlarr\s·\sLast call/);

    await navigate(owner, 'Tracker', 'Torrents');
    await link(owner, TITLE).click();
    await heading(owner, 'The Lantern Keepers: Season 1, episode 2').waitFor();
    expect(await flawsOf(owner)).toEqual([]);
  });
});
