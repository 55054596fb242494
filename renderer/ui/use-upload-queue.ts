import { type ReactNode, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../server/platform/errors.shared.ts';
import { hasCode } from '../app/api/api-error.ts';
import { notifyFailure } from '../app/api/use-change.ts';

export interface Upload {
  file: File;
  key: number;
  state: 'waiting' | 'sending' | 'done' | 'failed';
  /** What came of it, or why it failed. */
  outcome?: ReactNode;
}

/** Sends a file, and resolves with what to say about it: nothing, where the page shows the result. */
export type SendFile = (file: File) => Promise<ReactNode>;

/** Sends files one after another, in the order given. One that fails does not stop the rest. */
export function useUploadQueue() {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const queue = useRef({ end: Promise.resolve(), nextKey: 0, withdrawn: new Set<number>() });
  const isInView = useRef(false);
  useEffect(() => {
    isInView.current = true;
    return () => void (isInView.current = false);
  }, []);

  const update = (key: number, change: Partial<Upload>) =>
    setUploads((all) => all.map((each) => (each.key === key ? { ...each, ...change } : each)));

  function remove(key: number) {
    queue.current.withdrawn.add(key);
    setUploads((all) => all.filter((each) => each.key !== key));
  }

  async function process({ key, file }: Upload, send: SendFile) {
    if (queue.current.withdrawn.has(key)) return;
    update(key, { state: 'sending' });
    // Closing or reloading the page would cut the upload off, so the browser asks first.
    const askFirst = (event: BeforeUnloadEvent) => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    try {
      const outcome = await send(file);
      if (outcome) update(key, { state: 'done', outcome });
      else remove(key);
    } catch (error) {
      if (hasCode(error, 'cancelled')) return remove(key);
      update(key, { state: 'failed', outcome: messageOf(error) });
      // Uploads go on after the visitor has left the page, so a refusal must follow them.
      if (!isInView.current) notifyFailure(new Error(`${file.name}: ${messageOf(error)}`));
    } finally {
      removeEventListener('beforeunload', askFirst);
    }
  }

  function add(files: File[], send: SendFile) {
    for (const file of files) {
      const upload: Upload = { file, key: queue.current.nextKey++, state: 'waiting' };
      setUploads((all) => [...all, upload]);
      queue.current.end = queue.current.end.then(() => process(upload, send));
    }
  }

  return { uploads, add, remove };
}
