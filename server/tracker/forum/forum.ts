import type { Generated, Selectable } from 'kysely';
import { defineNotice } from '../../notifications/notices.ts';
import { type Actor, isStaff, type UserActor } from '../../platform/actor.ts';
import type { Db, Tables } from '../../platform/database/tables.ts';
import type { Tx } from '../../platform/database/transaction.ts';
import { conflict, forbidden, notFound } from '../../platform/errors.shared.ts';
import { defineEvent, emit } from '../../platform/events.ts';
import { excerptOf, tellAuthor } from '../members/writing.ts';
import { tracker } from '../service.ts';
import { requireCategory } from './categories.ts';

declare module '../../platform/database/tables.ts' {
  interface Tables {
    forumTopics: {
      id: Generated<number>;
      categoryId: number;
      authorId: number | null;
      title: string;
      isPinned: Generated<boolean>;
      isLocked: Generated<boolean>;
      /** These two are kept here, so that no list has to read the posts. */
      postCount: Generated<number>;
      lastPostId: Generated<number>;
      createdAt: number;
    };
    forumPosts: {
      id: Generated<number>;
      topicId: number;
      authorId: number | null;
      content: string;
      createdAt: number;
      editedAt: number | null;
    };
  }
}

export type Topic = Selectable<Tables['forumTopics']>;
export type Post = Selectable<Tables['forumPosts']>;

const topicCreated = defineEvent('forum.topic_created');
const topicChanged = defineEvent<{ formerTitle: string; category: string }>('forum.topic_changed');
const topicDeleted = defineEvent('forum.topic_deleted');
const topicMarked = defineEvent<{ pinned: boolean; locked: boolean }>('forum.topic_marked');
const postModerated = defineEvent<{ change: 'edited' | 'deleted' }>('forum.post_moderated');

const tellOfReply = defineNotice({
  type: 'forum_reply',
  label: 'someone replies in a topic that I wrote in',
  service: tracker,
});

export const linkToPost = ({ id, topicId }: Post) => `/forum/topics/${topicId}?post=${id}`;
const targetOf = ({ id, title }: Topic) => ({ type: 'forum_topic', id, name: title });

export async function requireTopic(db: Db, id: number): Promise<Topic> {
  const topic = await db
    .selectFrom('forumTopics')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!topic) throw notFound('topic_not_found', 'There is no such topic.');
  return topic;
}

export async function requirePost(db: Db, id: number): Promise<Post> {
  const post = await db
    .selectFrom('forumPosts')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!post) throw notFound('post_not_found', 'There is no such post.');
  return post;
}

function assertMayWrite(actor: Actor, { isLocked }: Topic): void {
  if (isLocked && !isStaff(actor)) throw forbidden('topic_locked', 'This topic is locked.');
}

function assertMayChange(actor: UserActor, topic: Topic, { authorId }: Topic | Post): void {
  if (actor.userId !== authorId && !isStaff(actor)) {
    throw forbidden('not_yours', 'Only its author or a moderator can change this.');
  }
  assertMayWrite(actor, topic);
}

const postsIn = ({ db }: Tx, { id }: Topic) =>
  db.selectFrom('forumPosts').where('topicId', '=', id);

function recount(tx: Tx, topic: Topic, by: number): Promise<Topic> {
  const lastPostId = postsIn(tx, topic).select((eb) => eb.fn.max('id').as('id'));
  const update = tx.db
    .updateTable('forumTopics')
    .set({ postCount: topic.postCount + by, lastPostId });
  return update.where('id', '=', topic.id).returningAll().executeTakeFirstOrThrow();
}

export async function addPost(
  tx: Tx,
  actor: UserActor,
  topic: Topic,
  content: string,
): Promise<Post> {
  assertMayWrite(actor, topic);
  const post = await tx.db
    .insertInto('forumPosts')
    .values({ topicId: topic.id, authorId: actor.userId, content, createdAt: tx.clock.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  await recount(tx, topic, 1);
  await tellOfReply(tx, {
    to: (await postsIn(tx, topic).select('authorId').distinct().execute()).map(
      ({ authorId }) => authorId,
    ),
    by: actor,
    title: `${actor.name} replied in ${topic.title}`,
    text: excerptOf(content),
    link: linkToPost(post),
  });
  return post;
}

export async function createTopic(
  tx: Tx,
  actor: UserActor,
  categoryId: number,
  title: string,
  content: string,
) {
  await requireCategory(tx.db, categoryId);
  const topic = await tx.db
    .insertInto('forumTopics')
    .values({ categoryId, authorId: actor.userId, title, createdAt: tx.clock.now() })
    .returningAll()
    .executeTakeFirstOrThrow();
  await addPost(tx, actor, topic, content);
  await emit(tx, topicCreated(actor, targetOf(topic), {}));
  return requireTopic(tx.db, topic.id);
}

export async function changeTopic(
  tx: Tx,
  actor: UserActor,
  topic: Topic,
  { title = topic.title, categoryId = topic.categoryId }: { title?: string; categoryId?: number },
): Promise<Topic> {
  assertMayChange(actor, topic, topic);
  if (categoryId !== topic.categoryId && !isStaff(actor)) {
    throw forbidden('staff_only', 'Only a moderator can move a topic.');
  }
  const { name: category } = await requireCategory(tx.db, categoryId);
  const changed = { ...topic, title, categoryId };
  await tx.db
    .updateTable('forumTopics')
    .set({ title, categoryId })
    .where('id', '=', topic.id)
    .execute();
  await emit(tx, topicChanged(actor, targetOf(changed), { formerTitle: topic.title, category }));
  return changed;
}

export async function deleteTopic(tx: Tx, actor: UserActor, topic: Topic): Promise<void> {
  assertMayChange(actor, topic, topic);
  await tx.db.deleteFrom('forumTopics').where('id', '=', topic.id).execute();
  await emit(tx, topicDeleted(actor, targetOf(topic), {}));
  const title = `Staff deleted your topic ${topic.title}`;
  await tellAuthor(tx, { to: [topic.authorId], by: actor, title });
}

export async function markTopic(
  tx: Tx,
  actor: Actor,
  topic: Topic,
  mark: 'isPinned' | 'isLocked',
  to = !topic[mark],
) {
  const marked = { ...topic, [mark]: to };
  await tx.db
    .updateTable('forumTopics')
    .set({ [mark]: to })
    .where('id', '=', topic.id)
    .execute();
  await emit(
    tx,
    topicMarked(actor, targetOf(topic), { pinned: marked.isPinned, locked: marked.isLocked }),
  );
  return marked;
}

async function noteModeration(
  tx: Tx,
  actor: UserActor,
  topic: Topic,
  post: Post,
  change: 'edited' | 'deleted',
) {
  if (actor.userId === post.authorId) return;
  await emit(tx, postModerated(actor, targetOf(topic), { change }));
  const title = `Staff ${change} your post in ${topic.title}`;
  await tellAuthor(tx, { to: [post.authorId], title, link: linkToPost(post) });
}

export async function editPost(
  tx: Tx,
  actor: UserActor,
  post: Post,
  content: string,
): Promise<Post> {
  const topic = await requireTopic(tx.db, post.topicId);
  assertMayChange(actor, topic, post);
  const change = { content, editedAt: tx.clock.now() };
  await tx.db.updateTable('forumPosts').set(change).where('id', '=', post.id).execute();
  await noteModeration(tx, actor, topic, post, 'edited');
  return { ...post, ...change };
}

export async function deletePost(tx: Tx, actor: UserActor, post: Post): Promise<void> {
  const topic = await requireTopic(tx.db, post.topicId);
  assertMayChange(actor, topic, post);
  if (topic.postCount === 1) {
    throw conflict('only_post', 'This is the topic’s only post. Delete the topic instead.');
  }
  await tx.db.deleteFrom('forumPosts').where('id', '=', post.id).execute();
  await recount(tx, topic, -1);
  await noteModeration(tx, actor, topic, post, 'deleted');
}
