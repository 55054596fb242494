import { Anchor, Group, Paper, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPencil } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import { Link } from 'react-router';
import { useChange } from '../../app/api/use-change.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { nameOf, Person } from '../../ui/person.tsx';
import { Time } from '../../ui/time.tsx';
import { WritingForm } from '../../ui/writing-form.tsx';
import { ReportButton } from '../reports/report-button.tsx';
import { MAX_POST_LENGTH, type Post, type Topic, topicPath, useRights } from './forum.ts';
import classes from './post-card.module.css';

interface PostCardProps {
  topic: Topic;
  post: Post;
  /** Its place in the topic, from 1. */
  number: number;
  /** The address leads to this post. */
  isSought: boolean;
}

export function PostCard({ topic, post, number, isSought }: PostCardProps) {
  const { id, author, content, createdAt, editedAt } = post;
  const mayChange = useRights(topic).mayChange(post);
  const [isEditing, editing] = useDisclosure();
  const edit = useChange('PATCH /api/forum/posts/:id');
  const remove = useChange('DELETE /api/forum/posts/:id');

  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!isSought) return;
    element.current?.scrollIntoView();
    element.current?.focus({ preventScroll: true });
  }, [isSought]);

  return (
    <Paper
      ref={element}
      component="article"
      aria-label={`Post ${number}, by ${nameOf(author)}`}
      aria-current={isSought}
      tabIndex={-1}
      className={classes.post}
      withBorder
      p={{ base: 'md', sm: 'lg' }}
    >
      <Stack gap="xs">
        <Group gap={6} wrap="nowrap" align="flex-start">
          <Group gap="2px 10px" flex={1} miw={0} mih={32} fz="sm" fw={600}>
            <Person person={author} />
            <Text size="xs" c="dimmed">
              <Anchor component={Link} to={topicPath(topic.id, id)} preventScrollReset c="inherit">
                #{number}
              </Anchor>
              {' · '}
              <Time at={createdAt} />
              {editedAt && (
                <>
                  , edited <Time at={editedAt} />
                </>
              )}
            </Text>
          </Group>
          <ReportButton type="post" id={id} ownerId={author?.id} />
          {mayChange && !isEditing && (
            <IconButton icon={IconPencil} label="Edit the post" onClick={editing.open} />
          )}
          {mayChange && topic.postCount > 1 && (
            <DeleteButton label="Delete the post" onConfirm={() => remove.run({ params: { id } })}>
              It cannot be brought back.
            </DeleteButton>
          )}
        </Group>
        {isEditing ? (
          <WritingForm
            aria-label="Changed post"
            maxLength={MAX_POST_LENGTH}
            submitLabel="Save"
            editing={{ text: content, close: editing.close }}
            onSend={(content) => edit.run({ params: { id }, body: { content } })}
          />
        ) : (
          <Markdown>{content}</Markdown>
        )}
      </Stack>
    </Paper>
  );
}
