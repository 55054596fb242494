import { Input } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { useId, useState } from 'react';
import { notifyFailure } from '../app/api/use-change.ts';
import classes from './copy-field.module.css';
import { copyText } from './copy.ts';
import { IconButton } from './icon-button.tsx';

const CONFIRMATION_MS = 2000;

/** A value to take elsewhere: an address, a key, a command. It is shown whole. */
export function CopyField({ label, value }: { label: string; value: string }) {
  const labelId = useId();
  const [isCopied, setIsCopied] = useState(false);
  const confirmation = useTimeout(() => setIsCopied(false), CONFIRMATION_MS);

  async function copy(button: Element) {
    await copyText(value, button);
    setIsCopied(true);
    confirmation.start();
  }

  return (
    <div role="group" aria-labelledby={labelId}>
      <Input.Label id={labelId} labelElement="div">
        {label}
      </Input.Label>
      <div className={classes.box}>
        <code className={classes.value}>{value}</code>
        <IconButton
          icon={isCopied ? IconCheck : IconCopy}
          label={isCopied ? 'Copied' : 'Copy'}
          onClick={({ currentTarget }) => void copy(currentTarget).catch(notifyFailure)}
        />
      </div>
    </div>
  );
}
