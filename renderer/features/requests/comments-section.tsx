import { Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPencil } from '@tabler/icons-react';
import { useChange } from '../../app/api/use-change.ts';
import { DeleteButton } from '../../ui/delete-button.tsx';
import { Hint } from '../../ui/hint.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { Person } from '../../ui/person.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { WritingForm } from '../../ui/writing-form.tsx';
import type { RequestProps } from './request.tsx';

const MAX_LENGTH = 5000;

interface CommentProps {
  requestId: number;
  comment: RequestProps['request']['comments'][number];
}

export function CommentsSection({ request: { id, status, comments } }: RequestProps) {
  return (
    <Section title="Comments">
      {comments.length > 0 && (
        <Rows>
          {comments.map((comment) => (
            <CommentRow key={comment.id} requestId={id} comment={comment} />
          ))}
        </Rows>
      )}
      {status === 'requested' || status === 'filled' ? (
        <NewComment id={id} />
      ) : (
        <Hint>The request is closed, and takes no more comments.</Hint>
      )}
    </Section>
  );
}

function NewComment({ id }: { id: number }) {
  const post = useChange('POST /api/requests/:id/comments');
  return (
    <WritingForm
      label="Your comment"
      description="You can change or delete it for 15 minutes."
      maxLength={MAX_LENGTH}
      submitLabel="Comment"
      onSend={(body) => post.run({ params: { id }, body: { body } })}
    />
  );
}

function CommentRow({ requestId, comment }: CommentProps) {
  const { id: commentId, author, body, createdAt, editedAt, canEdit, canDelete } = comment;
  const [isEditing, editing] = useDisclosure();
  const params = { id: requestId, commentId };
  const edit = useChange('PATCH /api/requests/:id/comments/:commentId');
  const remove = useChange('DELETE /api/requests/:id/comments/:commentId');
  const actions = (
    <>
      {canEdit && <IconButton icon={IconPencil} label="Edit the comment" onClick={editing.open} />}
      {canDelete && (
        <DeleteButton label="Delete the comment" onConfirm={() => remove.run({ params })}>
          Its text is hidden from everyone.
        </DeleteButton>
      )}
    </>
  );
  return (
    <Row
      title={<Person person={author} />}
      badges={
        <Text size="xs" c="dimmed">
          <Time at={createdAt} />
          {editedAt && ', edited'}
        </Text>
      }
      actions={!isEditing && actions}
    >
      {body === null && <Hint>This comment was deleted.</Hint>}
      {body !== null &&
        (isEditing ? (
          <WritingForm
            aria-label="Changed comment"
            maxLength={MAX_LENGTH}
            submitLabel="Save"
            editing={{ text: body, close: editing.close }}
            onSend={(body) => edit.run({ params, body: { body } })}
          />
        ) : (
          <Markdown>{body}</Markdown>
        ))}
    </Row>
  );
}
