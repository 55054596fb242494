import { foldText } from './database/queries.shared.ts';

/** A name as an address or a filter spells it. `C++` and `C#` stay apart from `C`. */
export function slugOf(name: string): string {
  const spelt = foldText(name).replaceAll('+', ' plus ').replaceAll('#', ' sharp ');
  return (spelt.match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
}
