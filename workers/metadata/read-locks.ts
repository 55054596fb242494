import { readFile } from 'node:fs/promises';
import {
  LOCKS_FORMAT,
  LOCKS_VERSION,
} from '../../server/metadata/corrections/transfer/formats.shared.ts';
import { badRequest, messageOf } from '../../server/platform/errors.shared.ts';
import { decodeText } from './decode.ts';
import { type Entry, faultyEntry } from './entry.ts';

const refusal = (message: string) => badRequest('bad_locks_document', message);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function parse(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    throw refusal(`This is not valid JSON: ${messageOf(error)}.`);
  }
}

function entryOf(given: unknown, index: number): Entry {
  const where = `Work ${index + 1}`;
  if (!isObject(given)) return faultyEntry(where, 'Use an object.');
  const { locks = [], ...work } = given;
  if (!Array.isArray(locks)) return faultyEntry(where, 'locks: Use a list.');
  return {
    where,
    work,
    locks: locks.map((lock: unknown, at) => ({ where: `${where}, lock ${at + 1}`, lock })),
    faults: [],
  };
}

export async function readLocksDocument({ path }: { path: string }): Promise<Entry[]> {
  const document = parse(decodeText(await readFile(path)) ?? '');
  if (!isObject(document) || document.format !== LOCKS_FORMAT) {
    throw refusal(`This is not a locks document, which has "format": "${LOCKS_FORMAT}".`);
  }
  const version = Number(document.version);
  if (version > LOCKS_VERSION) {
    throw refusal(`This document has version ${version}. Update Homeport to read it.`);
  }
  if (version !== LOCKS_VERSION) throw refusal(`Give the document "version": ${LOCKS_VERSION}.`);
  if (!Array.isArray(document.works)) throw refusal('The document has no list of "works".');
  return document.works.map(entryOf);
}
