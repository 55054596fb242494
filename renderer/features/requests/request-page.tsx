import { Anchor, Button, Group } from '@mantine/core';
import { IconHandOff, IconPencil } from '@tabler/icons-react';
import { Link, useParams } from 'react-router';
import { MINUTE_MS } from '../../../server/platform/units.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { useRead } from '../../app/api/use-read.ts';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { PageNotice } from '../../ui/page-notice.tsx';
import { Page } from '../../ui/page.tsx';
import { Poster } from '../../ui/poster.tsx';
import { Section } from '../../ui/section.tsx';
import { workPath } from '../linked-works/work.ts';
import { formatPoints } from '../points/balance.ts';
import { ReportButton } from '../reports/report-button.tsx';
import { workName } from '../torrents/torrent.ts';
import { CommentsSection } from './comments-section.tsx';
import { FillsSection } from './fills-section.tsx';
import { EditRequestForm, RaiseForm } from './request-forms.tsx';
import { type RequestProps, RequestStatus, RequestSummary, useStanding } from './request.tsx';

const whereTheRewardIs = {
  requested: 'Held until a fill is accepted.',
  filled: 'Held until the fill is accepted.',
  validated: 'Paid to the member who filled it.',
  cancelled: 'Returned to the member who asked.',
};

export default function RequestPage() {
  const id = Number(useParams().id);
  // Reading again also takes the buttons off a comment whose time for changes has run out.
  const read = useRead('GET /api/requests/:id', { params: { id }, refreshMs: MINUTE_MS });
  const action = (
    <Button component={Link} to="/requests" variant="default">
      See all requests
    </Button>
  );
  const missing = (
    <PageNotice icon={IconHandOff} title="There is no such request" action={action} />
  );
  return (
    <Loaded read={read} missing={missing}>
      {(request) => <Detail key={id} request={request} />}
    </Loaded>
  );
}

function Detail({ request }: RequestProps) {
  const { title, description, status, work } = request;
  return (
    <Page
      title={title}
      picture={work && <Poster url={work.poster} width={56} />}
      description={
        <Group gap="xs">
          <RequestStatus request={request} />
          <div>
            <RequestSummary request={request} />
          </div>
          {work && status !== 'cancelled' && (
            <Anchor component={Link} to={workPath(work)}>
              Torrents of {workName(work.title, work.year)}
            </Anchor>
          )}
        </Group>
      }
      actions={
        <>
          <ReportButton type="request" id={request.id} ownerId={request.requester?.id} />
          {status === 'requested' && <Actions request={request} />}
        </>
      }
    >
      <Reward request={request} />
      {description && (
        <Section title="Description">
          <Markdown>{description}</Markdown>
        </Section>
      )}
      <FillsSection request={request} />
      <CommentsSection request={request} />
    </Page>
  );
}

function Actions({ request }: RequestProps) {
  const { isRequester, mayDecide } = useStanding(request);
  const cancel = useChange('DELETE /api/requests/:id', { done: 'The request is cancelled.' });
  return (
    <>
      {isRequester && (
        <DialogButton
          label="Edit"
          title="Edit the request"
          icon={IconPencil}
          variant="default"
          wide
        >
          {(close) => <EditRequestForm request={request} onDone={close} />}
        </DialogButton>
      )}
      {mayDecide && (
        <ConfirmButton
          label="Cancel the request"
          variant="default"
          confirmLabel="Yes, cancel it"
          cancelLabel="Keep it"
          onConfirm={() => cancel.run({ params: { id: request.id } })}
        >
          Its reward goes back to {isRequester ? 'you' : 'the member who asked'}, and it cannot be
          opened again.
        </ConfirmButton>
      )}
    </>
  );
}

function Reward({ request }: RequestProps) {
  const { reward, status } = request;
  const { isRequester } = useStanding(request);
  const raise = (
    <DialogButton label="Raise the reward" variant="default">
      {(close) => <RaiseForm request={request} onDone={close} />}
    </DialogButton>
  );
  return (
    <Section
      title={reward > 0 ? `A reward of ${formatPoints(reward)}` : 'No reward'}
      description={reward > 0 && whereTheRewardIs[status]}
      actions={isRequester && status === 'requested' && raise}
    />
  );
}
