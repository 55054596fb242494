import { Dialog } from '../../ui/dialog.tsx';
import { PublicConnection } from './public-connection.tsx';

export default function AddRepositoryDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog opened onClose={onClose} title="Add this repository" wide>
      <PublicConnection />
    </Dialog>
  );
}
