import { Children, Fragment, type ReactNode } from 'react';

/** Short facts on one line, with dots between them. Absent ones are left out. */
export function Dotted({ children }: { children: ReactNode }) {
  return Children.toArray(children)
    .filter(Boolean)
    .map((fact, index) => (
      <Fragment key={index}>
        {index > 0 && '\u00a0· '}
        <span style={{ display: 'inline-block', maxWidth: '100%' }}>{fact}</span>
      </Fragment>
    ));
}
