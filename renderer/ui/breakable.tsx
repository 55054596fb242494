import { Fragment } from 'react';

/** A release's name or a path, which has few spaces: its lines break after dots and slashes too. */
export function Breakable({ children }: { children: string }) {
  return children.split(/(?<=[._/])(?=\p{L}|\d{3,4}[p.])/u).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}
