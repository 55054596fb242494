import { IconTrash } from '@tabler/icons-react';
import { useNavigate } from 'react-router';
import { useChange } from '../../../app/api/use-change.ts';
import { ConfirmButton } from '../../../ui/confirm-button.tsx';
import { count } from '../../../ui/format.ts';
import { Section } from '../../../ui/section.tsx';
import type { AppProps } from '../app.ts';

export function DeleteSection({ app: { id, title, apks } }: AppProps) {
  const navigate = useNavigate();
  const remove = useChange('DELETE /api/v1/apps/:id', {
    reread: 'later',
    done: `“${title}” is deleted.`,
  });
  return (
    <Section
      title="Delete"
      description="Takes the app out of the repository at once."
      actions={
        <ConfirmButton
          label="Delete the app"
          title={`Delete “${title}”?`}
          icon={IconTrash}
          color="red"
          variant="light"
          confirmLabel="Delete"
          onConfirm={() => remove.run({ params: { id } }).then(() => navigate('/my-apps'))}
        >
          Its listing, pictures, deploy tokens and {count(apks.length, 'APK')} are deleted for good.
          Phones that have installed it keep it, and get no more updates.
        </ConfirmButton>
      }
    />
  );
}
