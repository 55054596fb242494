import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  componentOfFile,
  type FileComponent,
  isInStore,
} from '../../server/backup/components.shared.ts';
import { listFiles, storedFilesOf } from './data-files.ts';

export interface FileDifferences {
  /** The backup's database names them, and this machine does not have them. */
  notHere: number;
  /** Those of them that the backup does not hold either. */
  nowhere: number;
  /** The present database names them, and the backup's does not. */
  newer: number;
  /** The backup holds them, and the present database does not name them. */
  unknownHere: number;
}

interface Sides {
  /** The data folder, and what earlier restores set aside. */
  folders: string[];
  presentDatabase: string | undefined;
  broughtDatabase: string | undefined;
  broughtFolder: string;
}

export function compareFiles(sides: Sides): Record<FileComponent, FileDifferences> {
  const namedBy = (file: string | undefined) => new Set(file ? storedFilesOf(file).keys() : []);
  const present = namedBy(sides.presentDatabase);
  const named = namedBy(sides.broughtDatabase);
  const brought = new Set(listFiles(sides.broughtFolder).filter(isInStore));
  const notHere = [...named].filter(
    (path) => !sides.folders.some((folder) => existsSync(join(folder, path))),
  );

  const differencesIn = (component: FileComponent) => {
    const count = (paths: Iterable<string>) =>
      [...paths].filter((path) => componentOfFile(path) === component).length;
    return {
      notHere: count(notHere),
      nowhere: count(notHere.filter((path) => !brought.has(path))),
      newer: count(present.difference(named)),
      unknownHere: count(brought.difference(present)),
    };
  };
  return { assets: differencesIn('assets'), apks: differencesIn('apks') };
}

export const listDataFiles = ({ folder }: { folder: string }) => listFiles(folder);

/** Those that a data folder's database names, and its store lacks. */
export function listMissingFiles({
  dataDir,
  databaseFile,
}: {
  dataDir: string;
  databaseFile: string;
}) {
  return [...storedFilesOf(databaseFile).keys()].filter((path) => !existsSync(join(dataDir, path)));
}
