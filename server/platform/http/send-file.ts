import { open } from 'node:fs/promises';
import type { Request, Response } from 'express';
import { HomeportError, notFound, systemCodeOf } from '../errors.shared.ts';
import { KB_BYTES } from '../units.shared.ts';
import type { Reply } from './route.ts';

/** Each read is a trip to another thread, so Node's 64 KB would hold a fast download back. */
const READ_BYTES = 512 * KB_BYTES;

export interface FileReply {
  path: string;
  contentType: string;
  /** Changes whenever the content does. File times would not do: a copy or a restore resets them. */
  etag?: string;
  lastModifiedMs?: number;
  cacheControl: string;
  /** Makes a browser save the file, under this name. */
  downloadName?: string;
}

/** Streams a file, answering HEAD, ranges and conditional requests. */
export function sendFile(file: FileReply): Reply {
  const headers = {
    'Content-Type': file.contentType,
    'Cache-Control': file.cacheControl,
    'Accept-Ranges': 'bytes',
    ...(file.etag && { ETag: `"${file.etag}"` }),
    ...(file.lastModifiedMs && { 'Last-Modified': new Date(file.lastModifiedMs).toUTCString() }),
  };

  return async (req, res) => {
    if (file.downloadName) res.attachment(file.downloadName);
    res.setHeaders(new Map(Object.entries(headers)));
    try {
      await (asksForAll(req) ? sendWhole(res, file.path) : sendAsAsked(res, file.path));
    } catch (error) {
      if (res.headersSent) res.destroy();
      else if (systemCodeOf(error) !== 'ECONNABORTED') throw explainSendFailure(error as Error);
    }
  };
}

const asksForAll = ({ method, headers }: Request) =>
  method === 'GET' && !Object.keys(headers).some((name) => /^(?:range$|if-)/.test(name));

/** With one buffer for all of it. A stream takes a new one for each read, and is a quarter slower. */
async function sendWhole(res: Response, path: string): Promise<void> {
  await using file = await open(path);
  const { size } = await file.stat();
  const buffer = Buffer.allocUnsafe(Math.min(size, READ_BYTES));
  res.setHeader('Content-Length', size);
  for (let left = size; left > 0;) {
    const { bytesRead } = await file.read(buffer, 0, Math.min(left, buffer.length));
    if (bytesRead === 0) throw new Error('The file became shorter while it was being sent.');
    left -= bytesRead;
    if (res.req.socket.destroyed) return;
    await write(res, buffer.subarray(0, bytesRead));
  }
  res.end();
}

/** Node does not always call back once the client has hung up. */
function write(res: Response, bytes: Buffer): Promise<void> {
  const { socket } = res.req;
  return new Promise((resolve) => {
    const done = () => {
      socket.off('close', done);
      resolve();
    };
    socket.on('close', done);
    res.write(bytes, done);
  });
}

function sendAsAsked(res: Response, path: string): Promise<void> {
  // The data folder itself often lies under a name that starts with a dot.
  const options = {
    dotfiles: 'allow',
    etag: false,
    lastModified: false,
    highWaterMark: READ_BYTES,
  } as const;
  return new Promise((resolve, reject) => {
    res.sendFile(path, options, (error?: Error) => (error ? reject(error) : resolve()));
  });
}

function explainSendFailure(cause: Error & { status?: number; headers?: Record<string, string> }) {
  switch (systemCodeOf(cause) === 'ENOENT' ? 404 : cause.status) {
    case 404:
      return notFound('file_gone', 'This file is no longer on the disk.', { cause });
    case 412:
      return new HomeportError(412, 'precondition_failed', 'The file has changed.');
    case 416:
      return new HomeportError(416, 'bad_range', 'The range lies outside the file.', {
        headers: cause.headers,
      });
    default:
      return cause;
  }
}
