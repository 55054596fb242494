import { Alert, Button, Group } from '@mantine/core';
import { IconAlertCircle } from '@tabler/icons-react';
import { messageOf } from '../../server/platform/errors.shared.ts';
import { ApiError } from '../app/api/api-error.ts';

/** Asking again would get the same answer. */
const isFinal = (error: unknown) =>
  error instanceof ApiError && [400, 403, 404].includes(error.status);

export function Failure({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  return (
    <Alert color="red" icon={<IconAlertCircle />} style={{ overflowWrap: 'anywhere' }}>
      <Group justify="space-between" gap="xs">
        {messageOf(error)}
        {onRetry && !isFinal(error) && (
          <Button size="compact-sm" variant="default" onClick={onRetry}>
            Try again
          </Button>
        )}
      </Group>
    </Alert>
  );
}
