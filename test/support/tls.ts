import { X509Certificate } from 'node:crypto';
import { request } from 'node:https';
import { DAY_MS } from '../../server/platform/units.shared.ts';
import { issueCertificate, makeAuthority } from '../../workers/pki/issue-certificates.ts';
import { ok } from './client.ts';

/** Tests start at this time, so that real TLS clients find the certificates valid. */
export function clockAtToday() {
  const clock = { ms: Date.now(), now: () => clock.ms, advance: (ms) => (clock.ms += ms) };
  return clock;
}

/** A certificate as an owner would bring it, from an authority that is not Homeport's. */
export async function ownersCertificate(hosts, { fromDays = -1, untilDays = 89 } = {}) {
  const days = (from, until) => ({
    validFrom: Date.now() + from * DAY_MS,
    validUntil: Date.now() + until * DAY_MS,
  });
  const limits = { hosts: ['example.org', 'local'], ranges: [] };
  const authority = await makeAuthority({ name: 'Example CA', ...limits, ...days(-400, 400) });
  const request = { name: 'Owner', hosts, authority, ...days(fromDays, untilDays) };
  return { ...(await issueCertificate(request)), ca: authority.certificate };
}

export const networkOf = ({ admin }) => ok(admin.get('/api/v1/admin/network'));

/**
 * Calls the HTTPS door on loopback under `name`. It verifies with `ca` where that is given, and the
 * answer tells which certificate was shown.
 */
export async function overTls(port, name, path, { ca, body, ...options } = {}) {
  const response = await new Promise((resolve, reject) => {
    const headers = { host: `${name}:${port}`, ...options.headers };
    const trust = { ca, rejectUnauthorized: ca !== undefined };
    const target = { host: '127.0.0.1', port, path, agent: false };
    const call = request({ ...target, ...trust, ...options, headers }, resolve).on('error', reject);
    if (headers.expect) call.on('continue', () => call.end(body));
    else call.end(body);
  });
  const shown = new X509Certificate(response.socket.getPeerCertificate().raw);
  const text = Buffer.concat(await response.toArray()).toString('latin1');
  return { status: response.statusCode, headers: response.headers, text, shown };
}
