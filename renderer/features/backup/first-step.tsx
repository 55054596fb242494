import { useRead } from '../../app/api/use-read.ts';
import { FirstStep } from '../home/first-steps.tsx';
import { BACKUP_PATH } from './paths.ts';

export default function FirstBackupStep() {
  const state = useRead('GET /api/v1/admin/backup').data;
  return (
    <FirstStep
      title="Make a backup"
      isDone={state && state.last_good !== null}
      action={{ label: 'Make one', to: BACKUP_PATH }}
    >
      A lost key cannot be made again.
    </FirstStep>
  );
}
