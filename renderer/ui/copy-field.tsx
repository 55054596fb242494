import { Input } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';
import { useId } from 'react';
import classes from './copy-field.module.css';
import { IconButton } from './icon-button.tsx';
import { useCopy } from './use-copy.ts';

/** A value to take elsewhere: an address, a key, a command. It is shown whole. */
export function CopyField({ label, value }: { label: string; value: string }) {
  const labelId = useId();
  const { isCopied, copy } = useCopy(value);
  // Wrapped, YAML would lose the indentation that is its meaning.
  const hasLines = value.includes('\n');
  return (
    <div role="group" aria-labelledby={labelId}>
      <Input.Label id={labelId} labelElement="div">
        {label}
      </Input.Label>
      <div className={classes.box}>
        <code className={classes.value} {...(hasLines && { 'data-lines': true, tabIndex: 0 })}>
          {value}
        </code>
        <IconButton
          icon={isCopied ? IconCheck : IconCopy}
          label={isCopied ? 'Copied' : 'Copy'}
          onClick={copy}
        />
      </div>
    </div>
  );
}
