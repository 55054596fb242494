interface Envelope {
  announceUrls: string[];
  /** What the uploaded file said its plain names are written in. */
  encoding: string | null;
}

const text = (value: string) => `${Buffer.byteLength(value)}:${value}`;

/** The bytes that make a `.torrent` of a stored `info`, which goes between them unchanged. */
export function torrentEnvelope({ announceUrls, encoding }: Envelope) {
  const [firstUrl, secondUrl] = announceUrls;
  if (firstUrl === undefined) throw new Error('A torrent needs an announce URL.');

  // Keys in byte order. With one tier a client falls back from UDP to HTTP, and shows no error.
  const parts = ['d', text('announce'), text(firstUrl)];
  if (secondUrl) parts.push(text('announce-list'), 'll', ...announceUrls.map(text), 'ee');
  if (encoding) parts.push(text('encoding'), text(encoding));
  parts.push(text('info'));
  return { before: Buffer.from(parts.join('')), after: Buffer.from('e') };
}
