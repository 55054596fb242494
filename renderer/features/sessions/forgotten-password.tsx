import { Anchor, Code } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { Note } from '../../ui/note.tsx';

export function ForgottenPassword() {
  const [isOpen, { toggle }] = useDisclosure();
  return (
    <>
      <Anchor component="button" fz="sm" aria-expanded={isOpen} onClick={toggle}>
        Forgot your password?
      </Anchor>
      {isOpen && (
        <Note>
          Ask an admin for a link that sets a new one. If you run this Homeport, choose “Reset a
          password…” in the desktop app’s menu, or run <Code>homeport reset-password</Code> on its
          machine.
        </Note>
      )}
    </>
  );
}
