import { isUtf8 } from 'node:buffer';
import { PassThrough, pipeline } from 'node:stream';
import {
  Busboy,
  type BusboyFileStream,
  type BusboyHeaders,
  type BusboyInstance,
} from '@fastify/busboy';
import type { Request, Response } from 'express';
import type { Context } from '../context.ts';
import { badRequest, messageOf, tooLarge, unsupportedType } from '../errors.shared.ts';
import { assertRoomFor } from '../files/free-space.ts';
import { type StagedFile, stageFile } from '../files/staging.ts';
import { formatBytes, KB_BYTES, MB_BYTES } from '../units.shared.ts';
import { declaredBytes, inviteBody } from './body.ts';
import type { UploadSpec } from './route.ts';
import { invalidField } from './validate.ts';

const MAX_FIELDS = 40;
const MAX_FIELD_BYTES = 32 * KB_BYTES;
const MAX_FORM_OVERHEAD_BYTES = MB_BYTES;

interface Upload {
  file: StagedFile;
  /** As in a query, a field that is given more than once is a list. */
  fields: Record<string, string | string[]>;
  attachment: Buffer | undefined;
}

/** Streams the file of a multipart body to `path`. Once this settles, nothing writes there. */
export async function readUpload(
  ctx: Context,
  { req, res }: { req: Request; res: Response },
  spec: UploadSpec,
  path: string,
): Promise<Upload> {
  const maxBytes = spec.maxBytes(ctx);
  if (spec.bareType && !req.is('multipart/form-data')) {
    if (declaredBytes(req) > maxBytes) throw fileTooLarge(maxBytes);
    inviteBody(req, res);
    return {
      file: await stageFile(ctx, path, bareBody(req, maxBytes)),
      fields: {},
      attachment: undefined,
    };
  }
  const parser = createParser(req, spec, maxBytes);
  if (declaredBytes(req) > maxBytes + MAX_FORM_OVERHEAD_BYTES) throw fileTooLarge(maxBytes);
  await assertRoomFor(ctx, declaredBytes(req));

  const texts: Promise<[string, Buffer]>[] = [];
  const { promise: parsed, resolve, reject } = Promise.withResolvers<undefined>();
  let staging: Promise<StagedFile> | undefined;
  let attaching: Promise<Buffer> | undefined;

  parser.on('file', (name, content, fileName: string | undefined, _, type) => {
    content.on('error', (error) => {
      // A reader that gives up, as on a full disk, aborts the part and then rejects with its reason.
      if (error.name !== 'AbortError') reject(cutOff());
    });
    // With no error, a pipeline would wait for ever for the end of a part that has arrived whole.
    parsed.catch(() => content.destroy(cutOff()));
    if (!isFilePart(spec, name, fileName, type)) {
      const tooLong = () => tooLarge('field_too_large', `The field "${name}" is too long.`);
      const reading = readPart(content, spec.attachment?.maxBytes ?? MAX_FIELD_BYTES, tooLong);
      const text = reading.then((bytes): [string, Buffer] => [name, bytes]);
      texts.push(text);
      return void text.catch(reject);
    }
    if (name === spec.attachment?.field && !attaching) {
      const { maxBytes: cap } = spec.attachment;
      attaching = readPart(content, cap, () => fileTooLarge(cap, `The file in "${name}"`));
      return void attaching.catch(reject);
    }
    if (![spec.fileField, 'file'].includes(name) || staging) return reject(wrongFileField(spec));
    content.on('limit', () => reject(fileTooLarge(maxBytes)));
    staging = stageFile(ctx, path, asTheyCame(content));
    staging.catch(reject);
  });
  parser.on('partsLimit', () => reject(badForm(`it has more than ${MAX_FIELDS} parts`)));
  parser.on('error', (error) => reject(badForm(messageOf(error))));
  parser.on('finish', () => resolve(undefined));
  const onClose = () => {
    if (!req.complete) reject(cutOff());
  };
  req.on('close', onClose);
  if (req.destroyed) onClose();

  inviteBody(req, res);
  req.pipe(parser);
  try {
    await parsed;
  } finally {
    req.unpipe(parser).resume();
    await staging?.catch(() => undefined);
  }
  if (!staging) throw wrongFileField(spec);
  return { file: await staging, ...decodeParts(spec, await Promise.all(texts), await attaching) };
}

/** Read directly, waiting chunks would be copied into one, and the originals could not be freed. */
const asTheyCame = (content: BusboyFileStream) =>
  pipeline(content, new PassThrough({ objectMode: true }), () => undefined);

async function* bareBody(req: Request, maxBytes: number): AsyncIterable<Buffer> {
  let sizeBytes = 0;
  try {
    for await (const chunk of req.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      sizeBytes += chunk.length;
      if (sizeBytes > maxBytes) break;
      yield chunk;
    }
  } catch {
    throw cutOff();
  } finally {
    req.resume();
  }
  if (sizeBytes > maxBytes) throw fileTooLarge(maxBytes);
}

/** A text field is text even if it comes with a file name, as from `curl -F notes=@FILE`. */
function isFilePart(spec: UploadSpec, name: string, fileName: string | undefined, type: string) {
  const looksLikeFile = fileName !== undefined || type === 'application/octet-stream';
  return (
    looksLikeFile && (name === spec.attachment?.field || !Object.hasOwn(spec.fields.shape, name))
  );
}

function decodeParts(spec: UploadSpec, texts: [string, Buffer][], attached?: Buffer) {
  // A form whose file box was left empty sends a file of no bytes, which counts as none.
  let attachment = attached?.length ? attached : undefined;
  const fields = new Map<string, string | string[]>();
  for (const [name, bytes] of texts) {
    if (isUtf8(bytes)) {
      const value = bytes.toString();
      fields.set(name, fields.has(name) ? [fields.get(name) ?? [], value].flat() : value);
    } else if (name === spec.attachment?.field) {
      // As from `curl -F 'nfo=<FILE'`. The attachment's reader knows its encodings.
      attachment ??= bytes;
    } else {
      throw invalidField(name, 'This is not UTF-8 text. Save it as UTF-8.');
    }
  }
  return { fields: Object.fromEntries(fields), attachment };
}

async function readPart(content: BusboyFileStream, maxBytes: number, refusal: () => Error) {
  const chunks: Buffer[] = [];
  let sizeBytes = 0;
  for await (const chunk of content as AsyncIterable<Buffer>) {
    sizeBytes += chunk.length;
    if (sizeBytes > maxBytes) throw refusal();
    chunks.push(chunk);
  }
  if (content.truncated) throw refusal();
  return Buffer.concat(chunks);
}

function createParser(req: Request, spec: UploadSpec, maxBytes: number): BusboyInstance {
  if (!req.is('multipart/form-data')) {
    throw unsupportedType(
      'not_multipart',
      `Send the file as multipart/form-data, in the field "${spec.fileField}".`,
    );
  }
  try {
    return new Busboy({
      headers: req.headers as BusboyHeaders,
      fileHwm: MB_BYTES,
      // Text comes as bytes too, since Busboy would replace what is not UTF-8 without a word.
      isPartAFile: () => true,
      limits: { fileSize: maxBytes, parts: MAX_FIELDS },
    });
  } catch (error) {
    throw badForm(messageOf(error));
  }
}

const fileTooLarge = (maxBytes: number, subject = 'The file') =>
  tooLarge('file_too_large', `${subject} is over the limit of ${formatBytes(maxBytes)}.`, {
    data: { maxBytes },
  });

const cutOff = () =>
  badRequest('upload_cut_off', 'The upload was cut off before its end. Send it again.');

const badForm = (problem: string) => badRequest('bad_form', `The form cannot be read: ${problem}.`);

const wrongFileField = ({ fileField }: UploadSpec) =>
  badRequest(
    'file_missing',
    `Send exactly one file, in the field "${fileField}". With curl: -F ${fileField}=@PATH`,
  );
