import { generateKeyPairSync, hash } from 'node:crypto';
import { encodeDistinguishedName } from '../../../workers/keystore/distinguished-name.ts';
import { selfSignedCertificate } from '../../../workers/keystore/self-signed-certificate.ts';

const keyOptions = {
  rsa: { modulusLength: 2048 },
  ec: { namedCurve: 'P-256' },
  // The largest that Android's SHA-1 signatures allow, and quick to generate.
  dsa: { modulusLength: 1024, divisorLength: 160 },
};

const signers = new Map();

/** A developer's key, the same for one name throughout a process. `sha256` is its fingerprint. */
export function makeSigner(name = 'developer', keyType = 'rsa') {
  const id = `${keyType} ${name}`;
  if (!signers.has(id)) signers.set(id, generateSigner(name, keyType));
  return signers.get(id);
}

function generateSigner(name, keyType) {
  const { privateKey, publicKey } = generateKeyPairSync(keyType, keyOptions[keyType]);
  const certificate = selfSignedCertificate({
    subject: encodeDistinguishedName(`CN="${name}", O=Homeport tests`),
    privateKey,
    validFrom: Date.UTC(2020, 0),
    validUntil: Date.UTC(2060, 0),
  });
  return {
    keyType,
    privateKey,
    publicKey: publicKey.export({ format: 'der', type: 'spki' }),
    certificate,
    sha256: hash('sha256', certificate),
  };
}

/** A signer in the form that the repository keeps its own key in. */
export const signingKeyOf = ({ certificate, privateKey }) => ({
  certificate: certificate.toString('base64'),
  privateKey: privateKey.export({ format: 'der', type: 'pkcs8' }).toString('base64'),
});
