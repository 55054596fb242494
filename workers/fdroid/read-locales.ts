import { basename, join } from 'node:path';
import { canonicalLocale } from '../../server/apprepo/apps/locales.shared.ts';
import { faultOf, namesIn } from './files.ts';
import type { OldIndex } from './old-index.ts';
import { readText } from './read-yaml.ts';
import type { LocaleFiles } from './types.ts';

const PICTURE = /\.(png|jpe?g|webp)$/i;
const OTHER_PICTURES =
  /^(featureGraphic|promoGraphic|tvBanner|(sevenInch|tenInch|tv|wear)Screenshots)/;

const textFiles = new Map<string, 'title' | 'summary' | 'description'>([
  ['name.txt', 'title'],
  ['title.txt', 'title'],
  ['summary.txt', 'summary'],
  ['short_description.txt', 'summary'],
  ['description.txt', 'description'],
  ['full_description.txt', 'description'],
]);

/** An app's texts and pictures, from its index entry, then `repo/`, then `metadata/`, which wins. */
export async function readLocales(
  root: string,
  packageName: string,
  listed: OldIndex['apps'][number] | undefined,
) {
  const locales: Record<string, LocaleFiles> = {};
  const leftBehind = new Set<string>();

  function filesOf(name: string): LocaleFiles | undefined {
    const locale = canonicalLocale(name);
    if (locale) return (locales[locale] ??= { changelogs: {}, screenshots: [] });
    if (name !== 'signatures') leftBehind.add(`${name} is not a language that Homeport knows.`);
    return undefined;
  }

  const textIn = (path: string) =>
    readText(join(root, path)).catch((error: unknown) => void leftBehind.add(faultOf(path, error)));

  async function readFolder(folder: string, files: LocaleFiles): Promise<void> {
    for (const name of await namesIn(join(root, folder))) {
      const path = `${folder}/${name}`;
      const field = textFiles.get(name.toLowerCase());
      const unkept = OTHER_PICTURES.exec(name)?.[0] ?? (name === 'video.txt' ? 'video' : '');
      if (unkept) leftBehind.add(`Homeport has no place for ${unkept}.`);
      else if (field) files[field] = await textIn(path);
      else if (/^(\d+|default)\.txt$/.test(name)) {
        files.changelogs[basename(name, '.txt')] = await textIn(path);
      } else if (name.replace(PICTURE, '') === 'icon') files.icon = path;
      else if (name === 'images' || name === 'changelogs') await readFolder(path, files);
      else if (name === 'phoneScreenshots') {
        const shots = (await namesIn(join(root, path))).filter((shot) => PICTURE.test(shot));
        const paths = shots.map((shot) => `${path}/${shot}`);
        // Those in repo/ are the published copies, which fdroidserver has stripped of EXIF data.
        const known = new Set(files.screenshots.map((shot) => basename(shot)));
        files.screenshots.push(...paths.filter((shot) => !known.has(basename(shot))));
      }
    }
  }

  for (const [locale, { name, whatsNew, ...texts }] of Object.entries(listed?.localized ?? {})) {
    Object.assign(filesOf(locale) ?? {}, texts, { title: name, changelogs: { default: whatsNew } });
  }
  for (const folder of [`repo/${packageName}`, `metadata/${packageName}`]) {
    for (const name of await namesIn(join(root, folder))) {
      const files = filesOf(name);
      if (files) await readFolder(`${folder}/${name}`, files);
    }
  }
  return { locales, leftBehind: [...leftBehind] };
}
