import { useTimeout } from '@mantine/hooks';
import { type MouseEvent, useState } from 'react';
import { notifyFailure } from '../app/api/use-change.ts';
import { copyText } from './copy.ts';

const CONFIRMATION_MS = 2000;

/** For a button that copies a text, and says for a moment that it has. */
export function useCopy(text: string) {
  const [isCopied, setIsCopied] = useState(false);
  const confirmation = useTimeout(() => setIsCopied(false), CONFIRMATION_MS);

  function confirm() {
    setIsCopied(true);
    confirmation.start();
  }

  return {
    isCopied,
    copy: ({ currentTarget }: MouseEvent) =>
      void copyText(text, currentTarget).then(confirm, notifyFailure),
  };
}
