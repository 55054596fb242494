import type { Reply } from './route.ts';

export function sendText(contentType: string, text: string, status = 200): Reply {
  return (_req, res) => {
    res.status(status).set('Cache-Control', 'no-store').type(contentType).send(text);
  };
}

export function redirect(path: string): Reply {
  return (_req, res) => res.redirect(303, path);
}

/** For a protocol whose shape is another program's, and so is declared by no schema of ours. */
export const sendJson = (body: unknown) => sendText('application/json', JSON.stringify(body));
