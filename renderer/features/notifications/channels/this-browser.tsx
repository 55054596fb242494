import { Button, Group } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { notifyFailure, useChange } from '../../../app/api/use-change.ts';
import { Hint } from '../../../ui/hint.tsx';
import { Note } from '../../../ui/note.tsx';
import type { Channel } from './channel-form.tsx';
import { hashOfSubscription, obstacleToPush, subscribe } from './web-push.ts';

export function ThisBrowser({ serverKey, channels }: { serverKey: string; channels: Channel[] }) {
  const obstacle = obstacleToPush();
  const own = useQuery({ queryKey: ['push'], queryFn: hashOfSubscription, enabled: !obstacle });
  const save = useChange('PUT /api/me/notification-channels/:type');
  const adding = useMutation({
    mutationFn: async () =>
      save.run({
        params: { type: 'web_push' },
        body: { subscription: await subscribe(serverKey) },
      }),
    onError: notifyFailure,
  });

  if (obstacle) return <Note title="No Web Push here">{obstacle}</Note>;
  if (channels.some(({ addressHash }) => addressHash === own.data)) {
    return <Hint>This browser gets Web Push.</Hint>;
  }
  return (
    <Group justify="space-between">
      <Hint>With Web Push, this browser tells you even while Homeport is not open in it.</Hint>
      <Button variant="default" loading={adding.isPending} onClick={() => adding.mutate()}>
        Add this browser
      </Button>
    </Group>
  );
}
