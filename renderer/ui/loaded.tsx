import { Center, Loader } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Read } from '../app/api/use-read.ts';
import { Failure } from './failure.tsx';
import classes from './loaded.module.css';

export function Loading() {
  return (
    <Center role="status" aria-label="Loading" py="xl" className={classes.loading}>
      <Loader size="sm" />
    </Center>
  );
}

export const isMissing = ({ error }: Read<unknown>) =>
  error?.status === 404 || error?.status === 400;

interface LoadedProps<Data> {
  read: Read<Data>;
  /** Drawn where the thing does not exist, or its id in the address cannot be one. */
  missing?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** Draws its children once a read has its answer, and until then the wait or the failure. */
export function Loaded<Data>({ read, missing, children }: LoadedProps<Data>) {
  if (read.isPending) return <Loading />;
  if (missing && isMissing(read)) return missing;
  const retry = read.error?.status === 404 ? undefined : () => void read.refetch();
  return (
    <>
      {read.isError && <Failure error={read.error} onRetry={retry} />}
      {/* A failed re-read leaves what was there, so that a half-filled form is not lost. */}
      {read.data !== undefined && children(read.data)}
    </>
  );
}
