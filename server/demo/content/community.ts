import { DAY_MS, GB_BYTES, SECOND_MS } from '../../platform/units.shared.ts';
import { knock, type Stage } from '../stage.ts';
import type { Name } from './people.ts';
import type { Torrent } from './torrents.ts';
import { thaw } from './works.ts';

type Post = [author: Name, content: string];

/** One for each day. The first post opens the topic. */
const topics: { board: string; title: string; posts: [Post, ...Post[]] }[] = [
  {
    board: 'News',
    title: 'Welcome aboard',
    posts: [
      [
        'admin',
        'Two rules:\n\n1. Seed what you take for **a day**.\n2. Share only what you may share.',
      ],
      ['member', 'Thank you for setting this up!'],
    ],
  },
  {
    board: 'Help',
    title: 'My client says that I am not connectable',
    posts: [
      ['seeder', 'Downloads work, but nobody ever fetches anything from me. What did I miss?'],
      ['developer', 'Forward the client’s port on your router. Mine is `51402`.'],
      ['seeder', 'That was it.'],
    ],
  },
  {
    board: 'Watching and listening',
    title: 'Film night on Friday',
    posts: [
      ['moderator', 'I vote for *The Long Way to Saltmere*. Bring a cushion.'],
      ['leecher', 'Is that the one with the piano?'],
      ['moderator', '> the one with the piano\n\nIt is.'],
    ],
  },
];

const boards = {
  News: 'What has changed, and the house rules',
  Help: 'Clients, ports and phones',
  'Watching and listening': 'What is worth an evening',
};

export async function openCommunity({ people, clock }: Stage) {
  const { call } = people.admin;
  await call('PATCH /api/v1/admin/settings', {
    body: {
      'repo.name': 'Homeport demo',
      'repo.description':
        'Sample apps. They are signed and listed like real ones, and hold no code.',
      'tracker.name': 'Homeport demo',
      'tracker.tagline': 'Sample torrents of films and series that do not exist',
      'tracker.announcement': 'This is a demo. Everything in it is invented.',
      // The demo's clients call once a day, and must count as present in between.
      'tracker.intervalSeconds': DAY_MS / SECOND_MS,
      'hnr.enabled': true,
      'hnr.graceHours': 6,
      'pool.enabled': true,
    },
  });
  for (const [name, description] of Object.entries(boards)) {
    await call('POST /api/forum/categories', { body: { name, description } });
  }
  for (const { id } of Object.values(people)) {
    await call('POST /api/admin/users/:id/bonus-points', {
      params: { id },
      body: { amount: 500, reason: 'Welcome aboard' },
    });
  }
  for (const gigabytes of [5, 25]) {
    await call('POST /api/admin/shop/items', {
      body: {
        name: `${gigabytes} GB of upload`,
        description: 'Raises your ratio.',
        icon: 'upload',
        cost: 100 + 20 * gigabytes,
        type: 'upload_credit',
        payload: { bytes: gigabytes * GB_BYTES },
      },
    });
  }
  await call('POST /api/admin/shop/items', {
    body: {
      name: 'An invite',
      description: 'Bring a friend.',
      icon: 'mail',
      cost: 1000,
      stock: 3,
      type: 'invite',
      payload: { count: 1 },
    },
  });
  await call('POST /api/admin/roles', {
    body: {
      name: 'Deckhand',
      icon: 'anchor',
      color: '#0f6a87',
      assignmentMode: 'auto',
      rules: { conditions: [{ field: 'approvedUploads', comparator: 'gte', value: 3 }] },
    },
  });
  await call('POST /api/admin/bonus-events', {
    body: {
      title: 'Opening days',
      type: 'silverleech',
      endsAt: new Date(clock.now() + 2 * DAY_MS).toISOString(),
    },
  });
}

export async function discuss({ people }: Stage, day: number) {
  const topic = topics[day];
  if (!topic) return;
  const {
    board,
    title,
    posts: [[opener, opening], ...replies],
  } = topic;
  const categoryId = Object.keys(boards).indexOf(board) + 1;
  const { id: topicId } = await people[opener].call('POST /api/forum/topics', {
    body: { categoryId, title, content: opening },
  });
  for (const [name, content] of replies) {
    await people[name].call('POST /api/forum/posts', { body: { topicId, content } });
  }
}

export async function fileRequests(stage: Stage, torrents: Torrent[]) {
  const { admin, member, seeder, moderator } = stage.people;
  await knock(stage, '/api/torrents?search=until the pass opens', 'Browser');
  const { id } = await member.call('POST /api/requests', {
    body: {
      title: 'Until the Pass Opens (2016)',
      description: 'Any quality will do, with subtitles if possible.',
      categoryId: 'movies',
      filmdbid: thaw.id,
      reward: 150,
    },
  });
  await moderator.call('POST /api/requests/:id/comments', {
    params: { id },
    body: { body: 'My aunt has the disc. I will ask her on Sunday.' },
  });
  const lake = await seeder.call('POST /api/requests', {
    body: { title: 'The videos from the lake', categoryId: 'other', reward: 50 },
  });
  await admin.call('POST /api/requests/:id/fill', {
    params: { id: lake.id },
    body: { infoHash: torrents.at(-1)?.hash },
  });
  await moderator.call('POST /api/bonus/pool/contribute', { body: { amount: 300 } });
  await admin.call('POST /api/admin/invites/generate', { body: { expiresInDays: 14 } });
  await admin.call('POST /api/users/:id/follow', { params: { id: seeder.id } });
}

export async function reactToTorrents(
  { people: { admin, member, seeder } }: Stage,
  [first, second]: Torrent[],
) {
  if (!first || !second) return;
  await member.call('POST /api/torrents/:hash/comments', {
    params: { hash: first.hash },
    body: { content: 'The third episode is the best thing I have seen all year.' },
  });
  await admin.call('POST /api/torrents/:hash/favorite', { params: { hash: second.hash } });
  await seeder.call('POST /api/reports', {
    body: {
      target_type: 'torrent',
      target_id: second.hash,
      reason: 'The subtitles run two seconds late',
    },
  });
}
