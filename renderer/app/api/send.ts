import { resolveRoute, textEntries } from './address.ts';
import { ApiError, cancelled, foreignAnswer, isErrorBody, unreachable } from './api-error.ts';
import { watchUntilReachable } from './connection.ts';
import type { Answer, AnyInput, RouteKey } from './contract.ts';

/** What a reverse proxy answers while Homeport is down behind it. */
const GATEWAY_STATUSES = [502, 503, 504];

interface SendOptions {
  /** A credential to send in place of the session's cookie. */
  bearer?: string;
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
}

/** Calls a route. It uses XMLHttpRequest because fetch cannot tell how far an upload has come. */
export async function send<Key extends RouteKey>(
  key: Key,
  input: AnyInput = {},
  { bearer, signal, onProgress }: SendOptions = {},
): Promise<Answer<Key>> {
  const { method, url } = resolveRoute(key, input);
  const request = new XMLHttpRequest();
  request.open(method, url);
  request.responseType = 'json';
  request.setRequestHeader('Accept', 'application/json');
  if (bearer) request.setRequestHeader('Authorization', `Bearer ${bearer}`);
  if (input.file) request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  signal?.addEventListener('abort', () => request.abort());

  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(encodeBody(input));
  });
  if (signal?.aborted) throw cancelled();
  return readAnswer(request) as Answer<Key>;
}

function encodeBody({ body, fields, file }: AnyInput): FormData | Blob | null {
  if (file) {
    const form = new FormData();
    for (const [name, text] of textEntries(fields)) form.set(name, text);
    form.set('file', file);
    return form;
  }
  return body === undefined ? null : new Blob([JSON.stringify(body)], { type: 'application/json' });
}

function readAnswer({ status, response }: { status: number; response: unknown }): unknown {
  if (status === 204) return undefined;
  if (status < 300 && response !== null) return response;
  if (isErrorBody(response)) throw new ApiError(response);
  if (status !== 0 && !GATEWAY_STATUSES.includes(status)) throw foreignAnswer(status);
  void watchUntilReachable();
  throw unreachable();
}
