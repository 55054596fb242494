import { isUtf8 } from 'node:buffer';
import express, { type Request, type RequestHandler, type Response } from 'express';
import { badRequest, tooLarge, unsupportedType } from '../errors.shared.ts';
import { formatBytes, MB_BYTES } from '../units.shared.ts';
import { declaredBytes, inviteBody } from './body.ts';

const MAX_JSON_BYTES = MB_BYTES;

const parseJson: RequestHandler = express.json({
  limit: MAX_JSON_BYTES,
  type: () => true,
  // Windows shells send their own code page, whose accents would be stored as replacement marks.
  verify(_req, _res, bytes, charset) {
    if (charset === 'utf-8' && !isUtf8(bytes)) throw new Error('Not UTF-8.');
  },
});

export async function readJson(req: Request, res: Response): Promise<unknown> {
  if (declaredBytes(req) === 0 && !req.headers['transfer-encoding']) return {};
  if (!req.is('json')) {
    throw unsupportedType('not_json', 'Send JSON, with the header Content-Type: application/json.');
  }
  const jsonTooLarge = () =>
    tooLarge('body_too_large', `The request is over the limit of ${formatBytes(MAX_JSON_BYTES)}.`);
  if (declaredBytes(req) > MAX_JSON_BYTES) throw jsonTooLarge();

  inviteBody(req, res);
  const failure = await new Promise<unknown>((resolve, reject) => {
    void parseJson(req, res, resolve);
    // Past its limit the parser reads on to the body's end before it says so, which may never come.
    let received = 0;
    req.on('data', ({ length }: Buffer) => {
      if (received <= MAX_JSON_BYTES && (received += length) > MAX_JSON_BYTES) {
        reject(jsonTooLarge());
      }
    });
  });
  if (!failure) return req.body;
  const { type } = failure as { type?: string };
  if (type === 'entity.too.large') throw jsonTooLarge();
  if (type === 'entity.verify.failed' || type === 'charset.unsupported') {
    throw badRequest('bad_json', 'The request is not UTF-8 text. Send the JSON as UTF-8.');
  }
  // The parser's own message quotes the body, which may hold a password.
  throw badRequest('bad_json', 'The request is not valid JSON.');
}
