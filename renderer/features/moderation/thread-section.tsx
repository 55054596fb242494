import { Badge, Group, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { isAmong, useVisit } from '../../app/visit.ts';
import { Form } from '../../ui/form.tsx';
import { Hint } from '../../ui/hint.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Row, Rows } from '../../ui/rows.tsx';
import { Section } from '../../ui/section.tsx';
import { Time } from '../../ui/time.tsx';
import { UserText } from '../../ui/user-text.tsx';
import { StatusBadge } from '../torrents/status-badge.tsx';
import type { DetailProps } from '../torrents/torrent.ts';
import { DecisionButtons } from './decision-buttons.tsx';

const meanings = {
  pending: 'It is not listed until a moderator accepts it. Its uploader can seed it meanwhile.',
  changes_requested: 'It returns to the queue when its uploader edits it.',
  accepted: 'It is listed.',
  rejected: 'It is not listed, and cannot be uploaded again unless a moderator reopens it.',
};

/** Where a torrent stands, and what its uploader and the staff have said about it. */
export function ThreadSection({ torrent }: DetailProps) {
  const { user } = useVisit();
  const { infoHash: hash, status } = torrent;
  const thread = useRead('GET /api/torrents/:hash/moderation/messages', { params: { hash } });
  return (
    <Section
      title="Moderation"
      description={meanings[status]}
      actions={<StatusBadge status={status} />}
    >
      {isAmong('staff', user) && status !== 'accepted' && (
        <Group gap={6}>
          <DecisionButtons torrent={torrent} />
        </Group>
      )}
      <Loaded read={thread}>
        {({ messages }) =>
          messages.length === 0 ? (
            <Hint>Nothing has been said yet.</Hint>
          ) : (
            <Rows>
              {messages.map(({ id, author, kind, status: reached, message, createdAt }) => (
                <Row
                  key={id}
                  title={author ?? 'A former member'}
                  badges={
                    <>
                      {kind === 'staff' && <Badge color="gray">Staff</Badge>}
                      {reached && <StatusBadge status={reached} />}
                    </>
                  }
                  detail={<Time at={createdAt} />}
                >
                  {message && <UserText>{message}</UserText>}
                </Row>
              ))}
            </Rows>
          )
        }
      </Loaded>
      <ReplyForm hash={hash} />
    </Section>
  );
}

function ReplyForm({ hash }: { hash: string }) {
  const form = useForm({ initialValues: { message: '' } });
  const reply = useChange('POST /api/torrents/:hash/moderation/messages', { form });
  return (
    <Form
      form={form}
      onSubmit={(body) => reply.run({ params: { hash }, body }).then(form.reset)}
      submitLabel="Send"
      disabled={form.values.message.trim() === ''}
    >
      <Textarea
        label="Message"
        description="Only the uploader and the staff can read it."
        autosize
        minRows={2}
        dir="auto"
        {...form.getInputProps('message')}
      />
    </Form>
  );
}
