import { zipSync } from 'fflate';
import {
  isNfoName,
  MAX_NFO_FILE_BYTES,
} from '../../../server/metadata/corrections/transfer/formats.shared.ts';

/** A dropped file has its folders in `path`, and one of a chosen folder in `webkitRelativePath`. */
const pathOf = ({ path, webkitRelativePath, name }: File & { path?: string }) =>
  webkitRelativePath || (path ?? name).replace(/^\.?\//, '');

/** The NFO files among these, as one ZIP file. Their folders tell which series an episode is of. */
export async function packNfos(files: File[]): Promise<File> {
  const [only, ...more] = files;
  if (only && more.length === 0 && /\.zip$/i.test(only.name)) return only;

  const contents = new Map<string, Uint8Array>();
  for (const file of files.filter(({ name }) => isNfoName(name))) {
    const path = pathOf(file);
    const free = contents.has(path) ? path.replace(/\.nfo$/i, ` (${contents.size})$&`) : path;
    // One byte more is enough for the server to say that a file is too large.
    const start = file.slice(0, MAX_NFO_FILE_BYTES + 1);
    contents.set(free, new Uint8Array(await start.arrayBuffer()));
  }
  if (contents.size === 0) throw new Error('There is no .nfo file among these.');
  return new File([zipSync(Object.fromEntries(contents), { level: 1 })], 'nfo.zip');
}
