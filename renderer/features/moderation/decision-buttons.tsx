import { Text, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { allows, type Decision } from '../../../server/tracker/moderation/moves.shared.ts';
import { useChange } from '../../app/api/use-change.ts';
import { Breakable } from '../../ui/breakable.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { Form } from '../../ui/form.tsx';
import type { Torrent } from '../torrents/torrent.ts';

const wording: Record<Decision, { label: string; title: string; effect: string; done: string }> = {
  approve: {
    label: 'Accept',
    title: 'Accept this torrent?',
    effect: 'Optional. The torrent is listed at once.',
    done: 'The torrent is accepted.',
  },
  'request-changes': {
    label: 'Request changes',
    title: 'Send this torrent back?',
    effect: 'Say what to change. The torrent returns to the queue when its uploader edits it.',
    done: 'Changes are requested.',
  },
  reject: {
    label: 'Reject',
    title: 'Reject this torrent?',
    effect: 'Say why. Nobody can upload this torrent again unless it is reopened.',
    done: 'The torrent is rejected.',
  },
  reset: {
    label: 'Reopen',
    title: 'Reopen this torrent?',
    effect: 'Say why. The torrent returns to the queue.',
    done: 'The torrent is back in the queue.',
  },
};

/** What the staff can decide about a torrent as it stands. */
export function DecisionButtons({ torrent }: { torrent: Torrent }) {
  const open = (Object.keys(wording) as Decision[]).filter((each) => allows(each, torrent.status));
  return open.map((decision) => (
    <DialogButton
      key={decision}
      label={wording[decision].label}
      title={wording[decision].title}
      size="xs"
      variant={decision === 'approve' ? 'filled' : 'default'}
    >
      {(close) => <DecisionForm torrent={torrent} decision={decision} onDone={close} />}
    </DialogButton>
  ));
}

interface DecisionFormProps {
  torrent: Torrent;
  decision: Decision;
  onDone: () => void;
}

function DecisionForm({ torrent, decision, onDone }: DecisionFormProps) {
  const { label, effect, done } = wording[decision];
  const form = useForm({ initialValues: { message: '' } });
  const decide = useChange(`POST /api/mod/torrents/:hash/${decision}`, { form, done });
  return (
    <Form
      form={form}
      onSubmit={(body) => decide.run({ params: { hash: torrent.infoHash }, body }).then(onDone)}
      submitLabel={label}
      danger={decision === 'reject'}
    >
      <Text size="sm" fw={600}>
        <Breakable>{torrent.title}</Breakable>
      </Text>
      <Textarea
        label="Message to the uploader"
        description={effect}
        autosize
        minRows={3}
        dir="auto"
        data-autofocus
        {...form.getInputProps('message')}
      />
    </Form>
  );
}
