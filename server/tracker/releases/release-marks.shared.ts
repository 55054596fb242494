/** Matches whole words of a name whose dots and underscores have become spaces. */
export const words = (pattern: string, flags = 'i') =>
  new RegExp(`(?<![\\p{L}\\p{N}])(?:${pattern})(?![\\p{L}\\p{N}])`, `u${flags}`);

/** Each label with its spellings. The first that matches wins, so the more exact comes first. */
export type Marks<Label extends string> = readonly (readonly [Label, RegExp])[];

const lines = (height: number, widths: string) =>
  words(`(?:bd|web)?${height}p(?:\\d{2,3})?|(?:${widths})[x×]\\d{3,4}`);

export const resolutions = [
  ['2160p', lines(2160, '3840|4096')],
  ['1080p', lines(1080, '1920')],
  ['1080i', words('1080i')],
  ['720p', lines(720, '1280')],
  ['576p', words('576[pi]|\\d{3,4}[x×]576')],
  ['480p', words('480[pi]|\\d{3}[x×]480')],
  // After the exact ones: a 1080p encode may be made from a UHD disc.
  ['2160p', words('4k|uhd')],
] as const;

export const sources = [
  ['Remux', words('(?:bd|uhd)?remux')],
  ['BluRay', words('blu[ -]?ray|b[dr][ -]?rip|bdmv|bd(?:25|50|66|100|\\d{3,4}p)?')],
  ['WEBRip', words('web[ -]?(?:dl)?rip')],
  ['WEB-DL', words('web[ -]?dl|webu?hd')],
  ['HDTV', words('u?hdtv(?:rip)?')],
  ['SDTV', words('[ps]dtv|tv[ -]?rip')],
  ['DVD', words('dvd(?:[ -]?rip|-?r|[59])?')],
  ['Telesync', words('telesync|hd-?ts')],
  ['CAM', words('hd-?cam|cam-?rip')],
  // These also turn up in an episode's title.
  ['WEB-DL', words('web')],
  ['Telesync', words('TS', '')],
  ['CAM', words('CAM', '')],
] as const;

export const codecs = [
  ['H.265', words('[hx][ -]?265|hevc')],
  ['H.264', words('[hx][ -]?264|avc')],
  ['AV1', words('av1')],
  ['VP9', words('vp9')],
  ['XviD', words('xvid')],
  ['DivX', words('divx')],
  ['MPEG-2', words('mpeg[ -]?2')],
  ['VC-1', words('vc[ -]?1')],
] as const;

/** Never part of a title, so the first of them ends it. */
export const TECHNICAL = words(
  [
    '(?:bd|web)?\\d{3,4}[pi](?:\\d{2,3})?|\\d{3,4}[x×]\\d{3,4}|uhd',
    '(?:bd|uhd)?remux|blu[ -]?ray|bdmv|web[ -]?dl|u?hdtv|[ps]dtv|telesync|hd-?(?:ts|cam)',
    '(?:b[dr]|web|dvd|tv|hd|cam)-?rip|dvd(?:-?r|[59])?',
    '[hx][ -]?26[45]|hevc|avc|av1|xvid|divx|10-?bit|flac|mp3|aac|e?ac3|dts|epub',
  ].join('|'),
);

/** Ordinary words, which are tags only in capitals and at the end of what would be the title. */
export const TRAILING_TAGS = words(
  `(?:(?:${[
    'REAL|PROPER|REPACK\\d?|RERIP|[Ii]NTERNAL|LIMITED|EXTENDED|UNRATED|UNCUT|REMASTERED|RESTORED',
    'IMAX|MULT[Ii]|DUAL|SUBBED|DUBBED|(?:TRUE)?FRENCH|VOSTFR|GERMAN|SPAN[Ii]SH|[Ii]TAL[Ii]AN',
    'WEB|CAM|TS|BD|4K|HDR|3D|PAL|NTSC',
  ].join('|')})[ -]{0,3}){1,8}$`,
  '',
);

/** The ends of tags that have a hyphen in them, which would otherwise pass for a group. */
export const HYPHENATED_TAG =
  /(?:web-(?:dl|rip)|blu-ray|dts-(?:hd|x|es)|vc-1|mpeg-2|[hx]-26[45]|\d-bit|dvd-r|\d-[se]?\d{1,4})$/i;

export function labelOf<Label extends string>(marks: Marks<Label>, text: string): Label | null {
  return marks.find(([, pattern]) => pattern.test(text))?.[0] ?? null;
}
