import { Button, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useChange } from '../../../app/api/use-change.ts';
import { useRead } from '../../../app/api/use-read.ts';
import { isAmong, useVisit } from '../../../app/visit.ts';
import { DeleteButton } from '../../../ui/delete-button.tsx';
import { count } from '../../../ui/format.ts';
import { Loaded } from '../../../ui/loaded.tsx';
import { Markdown } from '../../../ui/markdown.tsx';
import { Person } from '../../../ui/person.tsx';
import { Row, Rows } from '../../../ui/rows.tsx';
import { Section } from '../../../ui/section.tsx';
import { SignInTo } from '../../../ui/sign-in-to.tsx';
import { Time } from '../../../ui/time.tsx';
import { WritingForm } from '../../../ui/writing-form.tsx';
import { ReportButton } from '../../reports/report-button.tsx';
import type { DetailProps, TorrentDetail } from '../torrent.ts';

const MAX_LENGTH = 5000;
const OLDER_AT_ONCE = 50;

type Comment = TorrentDetail['comments'][number];

export function CommentsSection({ torrent: { infoHash, comments, commentsTotal } }: DetailProps) {
  const { user } = useVisit();
  return (
    <Section
      title="Comments"
      description={commentsTotal > 0 && `${count(commentsTotal, 'comment')}, the newest first.`}
    >
      {user ? <NewComment hash={infoHash} /> : <SignInTo>read and write comments</SignInTo>}
      {comments.length > 0 && (
        <Rows>
          <Batch hash={infoHash} comments={comments} left={commentsTotal - comments.length} />
        </Rows>
      )}
    </Section>
  );
}

interface BatchProps {
  hash: string;
  comments: Comment[];
  /** How many are older than these. */
  left: number;
}

/** Each batch is read from where the one before it ends, so a new comment leaves no gap. */
function Batch({ hash, comments, left }: BatchProps) {
  const [isOpen, { open }] = useDisclosure();
  const last = comments.at(-1);
  const hasOlder = last !== undefined && left > 0;
  const older = useRead('GET /api/torrents/:hash/comments', {
    params: { hash },
    query: { before: last?.createdAt, beforeId: last?.id, limit: OLDER_AT_ONCE },
    enabled: isOpen && hasOlder,
  });
  const olderComments = isOpen ? older.data?.items : undefined;

  return (
    <>
      {comments.map((comment) => (
        <CommentRow key={comment.id} comment={comment} />
      ))}
      {hasOlder &&
        (olderComments ? (
          <Batch hash={hash} comments={olderComments} left={left - olderComments.length} />
        ) : (
          <li>
            {isOpen ? (
              <Loaded read={older}>{() => null}</Loaded>
            ) : (
              <Button variant="default" mt="md" onClick={open}>
                Show older comments
              </Button>
            )}
          </li>
        ))}
    </>
  );
}

function CommentRow({ comment: { id, author, content, createdAt } }: { comment: Comment }) {
  const { user } = useVisit();
  const remove = useChange('DELETE /api/torrents/comments/:id');
  const mayDelete = isAmong('staff', user) || author?.id === user?.id;
  return (
    <Row
      title={<Person person={author} />}
      badges={
        <Text size="xs" c="dimmed">
          <Time at={createdAt} />
        </Text>
      }
      actions={
        <>
          <ReportButton type="comment" id={id} ownerId={author?.id} />
          {mayDelete && (
            <DeleteButton
              label="Delete the comment"
              onConfirm={() => remove.run({ params: { id } })}
            >
              It cannot be brought back.
            </DeleteButton>
          )}
        </>
      }
    >
      <Markdown>{content}</Markdown>
    </Row>
  );
}

function NewComment({ hash }: { hash: string }) {
  const post = useChange('POST /api/torrents/:hash/comments');
  return (
    <WritingForm
      label="Your comment"
      minRows={2}
      maxLength={MAX_LENGTH}
      submitLabel="Comment"
      onSend={(content) => post.run({ params: { hash }, body: { content } })}
    />
  );
}
