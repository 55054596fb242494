import { useRead } from '../../app/api/use-read.ts';
import { Note } from '../../ui/note.tsx';

export function ClosedNote() {
  const isClosed = useRead('GET /api/v1/auth/methods').data?.registration === 'closed';
  return isClosed && <Note warning>No invite works while registration is closed.</Note>;
}
