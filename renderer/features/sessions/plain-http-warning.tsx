import { Note } from '../../ui/note.tsx';

export function PlainHttpWarning() {
  // Browsers count HTTPS and this machine's own addresses as secure, and nothing else.
  if (isSecureContext) return null;
  return (
    <Note warning title="This connection is not encrypted">
      Your password is not sent, but others on this network can read your session and use it. Sign
      in only on a network that you trust.
    </Note>
  );
}
