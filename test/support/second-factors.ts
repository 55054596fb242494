import { createHash, createHmac, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { ok } from './client.ts';

/** RFC 6238, with none of the product's code. */
export function totpCode(secret, ms) {
  const bits = [...secret].map((c) =>
    'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(c).toString(2).padStart(5, '0'),
  );
  const key = Buffer.from(
    bits
      .join('')
      .match(/.{8}/g)
      .map((byte) => parseInt(byte, 2)),
  );
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(ms / 30_000)));
  const mac = createHmac('sha1', key).update(counter).digest();
  return String((mac.readUInt32BE(mac[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** Gives the client's account an authenticator app. `nextCode` moves the clock on to a fresh one. */
export async function enrolTotp(client, clock, codeOfFormerApp = undefined) {
  const offer = await ok(client.post('/api/me/2fa/totp/setup', { code: codeOfFormerApp }));
  const nextCode = () => (clock.advance(30_000), totpCode(offer.secret, clock.now()));
  const answer = await client.post('/api/me/2fa/totp/enable', { code: nextCode() });
  await ok(answer);
  return { ...offer, nextCode, answer };
}

const sha256 = (data) => createHash('sha256').update(data).digest();
const text = (bytes) => Buffer.from(bytes).toString('base64url');

/** One passkey, and the browser around it. */
export function makePasskey(origin) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const id = randomBytes(16);
  let counter = 0;
  const dataFor = (rpId, flags) =>
    Buffer.concat([sha256(rpId), Buffer.from([flags, 0, 0, 0, ++counter])]);
  const clientData = (type, challenge, at) =>
    Buffer.from(JSON.stringify({ type, challenge, origin: at }));
  const credential = (response) => ({
    id: text(id),
    rawId: text(id),
    type: 'public-key',
    response,
    clientExtensionResults: {},
  });
  return {
    create({ rp, challenge }, { fmt = 'none', attStmt = new Map() } = {}) {
      const { x, y } = publicKey.export({ format: 'jwk' });
      const point = [x, y].map((part) => new Uint8Array(Buffer.from(part, 'base64url')));
      const key = isoCBOR.encode(
        new Map([
          [1, 2],
          [3, -7],
          [-1, 1],
          [-2, point[0]],
          [-3, point[1]],
        ]),
      );
      const authData = new Uint8Array(
        Buffer.concat([dataFor(rp.id, 0x45), Buffer.alloc(16), Buffer.from([0, 16]), id, key]),
      );
      return credential({
        clientDataJSON: text(clientData('webauthn.create', challenge, origin)),
        attestationObject: text(
          isoCBOR.encode(new Map(Object.entries({ fmt, attStmt, authData }))),
        ),
      });
    },
    get({ rpId, challenge }, { verified = true, at = origin } = {}) {
      const data = dataFor(rpId, verified ? 0x05 : 0x01);
      const json = clientData('webauthn.get', challenge, at);
      const signature = sign('sha256', Buffer.concat([data, sha256(json)]), privateKey);
      return credential({
        clientDataJSON: text(json),
        authenticatorData: text(data),
        signature: text(signature),
      });
    },
  };
}

/** The same client under a name that passkeys can have. */
export const atLocalhost = (client) =>
  client.with({ host: `localhost:${new URL(client.baseUrl).port}` });

export async function enrolPasskey(client, name = undefined) {
  const named = atLocalhost(client);
  const passkey = makePasskey(`http://${named.headers.host}`);
  const credential = passkey.create(await ok(named.post('/api/v1/webauthn/register/start')));
  const answer = await named.post('/api/v1/webauthn/register/finish', { credential, name });
  return { ...passkey, answer, added: await ok(answer) };
}
