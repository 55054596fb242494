import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  hash,
  hkdfSync,
  randomBytes,
  timingSafeEqual,
} from 'node:crypto';

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** What the master secret is used for. Each `purpose` gets a key of its own. */
export class Secrets {
  readonly #master: string;
  readonly #keys = new Map<string, Buffer>();

  constructor(master: string) {
    this.#master = master;
  }

  keyFor(purpose: string): Buffer {
    return this.#keys.get(purpose) ?? this.#derive(purpose);
  }

  /** A MAC of `text`, as hex. */
  sign(purpose: string, text: string): string {
    return createHmac('sha256', this.keyFor(purpose)).update(text).digest('hex');
  }

  /** Encrypts with AES-256-GCM: base64 of the nonce, the tag and the data. */
  seal(purpose: string, text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.keyFor(purpose), nonce);
    const data = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), data]).toString('base64');
  }

  /** Throws if `sealed` was altered, or made under another master secret or purpose. */
  unseal(purpose: string, sealed: string): string {
    const bytes = Buffer.from(sealed, 'base64');
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv('aes-256-gcm', this.keyFor(purpose), nonce, {
      authTagLength: TAG_BYTES,
    });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
    const data = bytes.subarray(NONCE_BYTES + TAG_BYTES);
    return Buffer.concat([decipher.update(data), decipher.final()]).toString('utf8');
  }

  #derive(purpose: string): Buffer {
    const key = Buffer.from(hkdfSync('sha256', this.#master, 'homeport', purpose, KEY_BYTES));
    this.#keys.set(purpose, key);
    return key;
  }
}

/** Random hex, which survives being put in a URL, a header or a file name. */
export function randomToken(bytes = 24): string {
  return randomBytes(bytes).toString('hex');
}

/** What is stored of a token. It is random, so a fast hash is enough. */
export function hashToken(token: string): string {
  return hash('sha256', token);
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
}

/** A credential of the form `<kind>_<prefix>_<secret>`. The prefix names it in lists and logs. */
export function mintCredential(kind: string): { credential: string; prefix: string; hash: string } {
  const prefix = randomToken(4);
  const credential = `${kind}_${prefix}_${randomToken()}`;
  return { credential, prefix, hash: hashToken(credential) };
}
