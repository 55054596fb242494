import { Anchor, Group } from '@mantine/core';
import { Link, useNavigate, useParams, useSearchParams } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { Card } from '../../ui/card.tsx';
import { count } from '../../ui/format.ts';
import { Hint } from '../../ui/hint.tsx';
import { Pages } from '../../ui/listed.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page } from '../../ui/page.tsx';
import { SignInTo } from '../../ui/sign-in-to.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { WritingForm } from '../../ui/writing-form.tsx';
import { categoryPath, MAX_POST_LENGTH, type Thread, topicPath, useRights } from './forum.ts';
import { NotInForum, TopicMarks } from './parts.tsx';
import { PostCard } from './post-card.tsx';
import { TopicActions } from './topic-actions.tsx';

const POSTS_PER_PAGE = 25;

export default function TopicPage() {
  const id = Number(useParams().id);
  const { values, paging } = useFilters(['post'], POSTS_PER_PAGE);
  const post = Number(values.post) || undefined;
  const read = useRead('GET /api/forum/topics/:id', {
    params: { id },
    query: { ...paging.query, post },
  });
  return (
    <Loaded read={read} missing={<NotInForum thing="topic" />}>
      {(topic) => <Posts topic={topic} soughtId={post} />}
    </Loaded>
  );
}

function Posts({ topic, soughtId }: { topic: Thread; soughtId?: number }) {
  const { category, posts } = topic;
  const [, setSearch] = useSearchParams();
  const { mayWrite } = useRights(topic);
  // With `?post=`, it is the server that knows which page this is.
  const paging = {
    query: { limit: POSTS_PER_PAGE, offset: posts.offset },
    page: posts.offset / POSTS_PER_PAGE + 1,
    goTo: (page: number) => setSearch(page > 1 ? { page: String(page) } : {}),
  };

  return (
    <Page
      title={topic.title}
      description={
        <Group gap="xs">
          <span>
            {count(posts.total, 'post')} in{' '}
            <Anchor component={Link} to={categoryPath(category.id)}>
              {category.name}
            </Anchor>
          </span>
          <TopicMarks topic={topic} />
        </Group>
      }
      actions={<TopicActions topic={topic} />}
    >
      {posts.items.map((post, index) => (
        <PostCard
          key={post.id}
          topic={topic}
          post={post}
          number={posts.offset + index + 1}
          isSought={post.id === soughtId}
        />
      ))}
      <Pages paging={paging} total={posts.total} />
      {mayWrite ? (
        <ReplyForm topic={topic} />
      ) : topic.isLocked ? (
        <Hint>This topic is locked, and takes no more replies.</Hint>
      ) : (
        <SignInTo>reply</SignInTo>
      )}
    </Page>
  );
}

function ReplyForm({ topic: { id: topicId, isLocked } }: { topic: Thread }) {
  const navigate = useNavigate();
  const reply = useChange('POST /api/forum/posts', { reread: 'later' });

  async function send(content: string) {
    const { id } = await reply.run({ body: { topicId, content } });
    await navigate(topicPath(topicId, id), { replace: true, preventScrollReset: true });
  }

  return (
    <Card>
      <WritingForm
        label="Your reply"
        description={isLocked && 'The topic is locked, so only the staff can write here.'}
        maxLength={MAX_POST_LENGTH}
        submitLabel="Reply"
        onSend={send}
      />
    </Card>
  );
}
