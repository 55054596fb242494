import { useEffect, useRef } from 'react';
import { useChange } from '../../app/api/use-change.ts';

/** Gives a function that fetches a challenge and solves it in a worker, so the page stays alive. */
export function useProofOfWork() {
  const getWork = useChange('GET /api/auth/pow', { reread: 'never' });
  const running = useRef<Worker>(null);
  useEffect(() => () => running.current?.terminate(), []);

  return async () => {
    const work = await getWork.run();
    const worker = new Worker(new URL('./work.worker.ts', import.meta.url), { type: 'module' });
    running.current = worker;
    const nonce = await new Promise<number>((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<number>) => resolve(data);
      worker.onerror = () =>
        reject(new Error('The proof of work could not run. Reload the page and try again.'));
      worker.postMessage(work);
    }).finally(() => worker.terminate());
    return { challenge: work.challenge, nonce };
  };
}
