// As text, or it would join the one style sheet that every page loads.
import chartStyles from '@mantine/charts/styles.css?inline';
import type { ReactNode } from 'react';

/** Brings a chart its styles, and says what it shows to those who cannot see it. */
export function ChartFrame({ inWords, children }: { inWords: string; children: ReactNode }) {
  return (
    <div role="img" aria-label={inWords}>
      <style>{chartStyles}</style>
      {children}
    </div>
  );
}
