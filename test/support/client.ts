import { request } from 'node:http';

/** A caller of one Homeport, over real HTTP. */
export class Client {
  constructor(baseUrl, headers = {}) {
    this.baseUrl = baseUrl;
    this.headers = headers;
  }

  with(headers) {
    return new Client(this.baseUrl, { ...this.headers, ...headers });
  }

  bearer(token) {
    return this.with({ authorization: `Bearer ${token}` });
  }

  basic(password) {
    return this.with({ authorization: `Basic ${btoa(`anyone:${password}`)}` });
  }

  get = (path) => this.send('GET', path);
  head = (path) => this.send('HEAD', path);
  post = (path, body) => this.send('POST', path, body);
  put = (path, body) => this.send('PUT', path, body);
  patch = (path, body) => this.send('PATCH', path, body);
  delete = (path) => this.send('DELETE', path);

  /** Sends `bytes` as the multipart field `file`, beside the text `fields`. */
  upload(path, bytes, fields = {}, method = 'POST') {
    const form = new FormData();
    form.set('file', new Blob([bytes]), 'upload.bin');
    for (const [name, value] of Object.entries(fields)) form.set(name, String(value));
    return this.send(method, path, form);
  }

  /** Uses node:http, since fetch would not let a test choose Host or the Sec-Fetch headers. */
  async send(method, path, body) {
    const { payload, type } = await encode(body);
    // Node would send the body of a DELETE with no length.
    const length = method === 'DELETE' &&
      payload && { 'content-length': Buffer.byteLength(payload) };
    const headers = { ...(type && { 'content-type': type }), ...length, ...this.headers };
    const response = await new Promise((resolve, reject) => {
      request(this.baseUrl + path, { method, headers, agent: false }, resolve)
        .on('error', reject)
        .end(payload);
    });
    const bytes = Buffer.concat(await response.toArray());
    const isJson = bytes.length > 0 && response.headers['content-type']?.includes('json');
    return {
      status: response.statusCode,
      headers: response.headers,
      bytes,
      body: isJson && response.statusCode !== 206 ? JSON.parse(bytes.toString()) : undefined,
    };
  }
}

export async function encode(body) {
  if (body === undefined || Buffer.isBuffer(body)) return { payload: body };
  if (!(body instanceof FormData)) {
    return { payload: JSON.stringify(body), type: 'application/json' };
  }
  const encoded = new Response(body);
  const type = encoded.headers.get('content-type');
  return { payload: Buffer.from(await encoded.arrayBuffer()), type };
}

/** The body of an answer that must have succeeded. */
export async function ok(answer) {
  const { status, body, bytes } = await answer;
  if (status >= 300) throw new Error(`Expected success, but got ${status}: ${bytes}`);
  return body;
}

/** An answer reduced to what tests of refusals compare, such as `409 username_taken`. */
export async function outcome(answer) {
  const { status, body } = await answer;
  return status >= 400 ? `${status} ${body?.code}` : String(status);
}
