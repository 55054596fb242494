import { decodeEntities } from '../../platform/html-entities.shared.ts';

const TAG =
  /<\/?(a|b|big|br|cite|em|h[1-6]|i|li|ol|p|small|strike|strong|su[bp]|tt|u|ul)(\s[^<>]*)?\/?>/gi;

function layoutOf(tag: string, name: string): string {
  if (name === 'li') return tag.startsWith('</') ? '' : '\n• ';
  if (name === 'br') return '\n';
  return /^(p|[ou]l|h\d)$/.test(name) ? '\n\n' : '';
}

function withoutTags(html: string): string {
  let address: string | undefined;
  return html
    .replace(TAG, (tag, name: string) => {
      if (name.toLowerCase() !== 'a') return layoutOf(tag, name.toLowerCase());
      const closed = address;
      address = /href=["']([^"']+)/i.exec(tag)?.[1];
      return closed ? ` (${closed})` : '';
    })
    .replace(/\n\s*/g, (gap) => (gap.lastIndexOf('\n') > 0 ? '\n\n' : '\n'))
    .replaceAll('\n\n• ', '\n• ');
}

/** F-Droid's descriptions may hold a little HTML, and ours are plain. Links keep their address. */
export function asPlainText(description: string): string {
  const hasTags = description.search(TAG) >= 0;
  return decodeEntities(hasTags ? withoutTags(description) : description);
}
