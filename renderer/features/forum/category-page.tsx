import { Anchor, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { IconMessages, IconPlus } from '@tabler/icons-react';
import { Link, useNavigate, useParams } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { useVisit } from '../../app/visit.ts';
import { Card } from '../../ui/card.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Dotted } from '../../ui/dotted.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Form } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { Pages } from '../../ui/listed.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { MarkdownField } from '../../ui/markdown-field.tsx';
import { Page } from '../../ui/page.tsx';
import { Person } from '../../ui/person.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { SignInTo } from '../../ui/sign-in-to.tsx';
import { Time } from '../../ui/time.tsx';
import { useFilters } from '../../ui/use-filters.ts';
import { MAX_POST_LENGTH, MAX_TITLE_LENGTH, type Topic, topicPath } from './forum.ts';
import { LastPost, NotInForum, TopicMarks } from './parts.tsx';

export default function CategoryPage() {
  const id = Number(useParams().id);
  const { user } = useVisit();
  const { paging } = useFilters([]);
  const read = useRead('GET /api/forum/categories/:id', { params: { id }, query: paging.query });

  return (
    <Loaded read={read} missing={<NotInForum thing="category" />}>
      {({ topics, ...category }) => (
        <Page
          title={category.name}
          description={
            <Dotted>
              <Anchor component={Link} to="/forum">
                Forum
              </Anchor>
              {category.description}
            </Dotted>
          }
          actions={
            user ? (
              <DialogButton label="New topic" icon={IconPlus} wide>
                {() => <NewTopicForm categoryId={category.id} />}
              </DialogButton>
            ) : (
              <SignInTo>start a topic</SignInTo>
            )
          }
        >
          <Card>
            {topics.total === 0 ? (
              <Empty icon={IconMessages} title="No topics yet">
                Any member can start the first.
              </Empty>
            ) : (
              <Rows>
                {topics.items.map((topic) => (
                  <TopicRow key={topic.id} topic={topic} />
                ))}
              </Rows>
            )}
            <Pages paging={paging} total={topics.total} />
          </Card>
        </Page>
      )}
    </Loaded>
  );
}

function TopicRow({ topic }: { topic: Topic }) {
  const replies = topic.postCount - 1;
  return (
    <Row
      title={
        <Link to={topicPath(topic.id)} dir="auto">
          {topic.title}
        </Link>
      }
      badges={<TopicMarks topic={topic} />}
      detail={
        <Dotted>
          <span>
            <Person person={topic.author} plain />, <Time at={topic.createdAt} />
          </span>
          {count(replies, 'reply', 'replies')}
          {replies > 0 && <LastPost topic={topic}>Last reply</LastPost>}
        </Dotted>
      }
    />
  );
}

function NewTopicForm({ categoryId }: { categoryId: number }) {
  const navigate = useNavigate();
  const form = useForm({
    initialValues: { title: '', content: '' },
    validate: {
      title: isNotEmpty('Write a title.'),
      content: isNotEmpty('Write something first.'),
    },
  });
  const start = useChange('POST /api/forum/topics', { form, reread: 'later' });

  async function submit(values: typeof form.values) {
    const { id } = await start.run({ body: { categoryId, ...values } });
    await navigate(topicPath(id));
  }

  return (
    <Form form={form} onSubmit={submit} submitLabel="Start the topic">
      <TextInput
        label="Title"
        maxLength={MAX_TITLE_LENGTH}
        dir="auto"
        data-autofocus
        {...form.getInputProps('title')}
      />
      <MarkdownField
        label="First post"
        minRows={6}
        maxLength={MAX_POST_LENGTH}
        {...form.getInputProps('content')}
      />
    </Form>
  );
}
