import { isIP, Socket } from 'node:net';
import type { Context } from '../../platform/context.ts';
import { messageOf } from '../../platform/errors.shared.ts';
import { trustedAuthorities } from '../../platform/outbound/authorities.ts';
import { RefusedAddress, resolveAllowed } from '../../platform/outbound/connections.ts';
import { ownersChoice } from '../../platform/outbound/policies.ts';
import { SECOND_MS } from '../../platform/units.shared.ts';
import { type MailServer, sharedSettingsOf } from '../shared-settings.ts';
import { answerSeconds, failureOf, mask } from './post.ts';
import type { Outcome, Sender } from './sender.ts';
import { fit } from './text.ts';

/** A sending is several exchanges, and a server that trickles its answers is never idle. */
const WAITS_IN_ALL = 4;

async function transportTo(
  ctx: Context,
  { host, port, security, username }: MailServer,
  pass: string,
  socket: Socket,
) {
  const { createTransport } = await import('nodemailer');
  // The address that was judged is the one dialled. IPv4 first, which more home networks can route.
  const ips = await resolveAllowed(ctx, ownersChoice, host);
  const timeoutMs = ctx.settings.get(answerSeconds) * SECOND_MS;
  return createTransport({
    host: ips.find((ip) => isIP(ip) === 4) ?? ips[0],
    port,
    socket,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    tls: { servername: isIP(host) ? undefined : host, ca: trustedAuthorities(ctx) },
    auth: username ? { user: username, pass } : undefined,
    connectionTimeout: Math.min(timeoutMs, 10 * SECOND_MS),
    greetingTimeout: timeoutMs,
    socketTimeout: timeoutMs,
  });
}

export const sendEmail: Sender = async (ctx, { endpoint, message, webhookId }) => {
  const { mailServer, token: password } = sharedSettingsOf(ctx, 'email');
  if (!mailServer) {
    return { delivered: false, refused: 'unsent', error: 'No mail server is set up.' };
  }
  const seconds = WAITS_IN_ALL * ctx.settings.get(answerSeconds);
  const socket = new Socket();
  let deadline: NodeJS.Timeout | undefined;
  try {
    const transport = await transportTo(ctx, mailServer, password, socket);
    deadline = setTimeout(
      () => socket.destroy(new Error(`It had not finished after ${seconds} seconds.`)),
      seconds * SECOND_MS,
    );
    await transport.sendMail({
      from: { name: 'Homeport', address: mailServer.from },
      to: { name: '', address: endpoint.recipient },
      subject: fit(message.title, { max: 200 }),
      text: [message.text, message.link].filter(Boolean).join('\n\n'),
      // The same at each try, so that a mailbox drops a second copy.
      messageId: `<${webhookId}@${mailServer.from.replace(/.*@/, '')}>`,
      date: new Date(message.at),
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    return { delivered: true };
  } catch (error) {
    return error instanceof RefusedAddress
      ? failureOf(error)
      : outcomeOf(error, [password, endpoint.recipient]);
  } finally {
    clearTimeout(deadline);
  }
};

function outcomeOf(error: unknown, secrets: string[]): Outcome {
  const said = mask(messageOf(error), secrets);
  const { responseCode: status } = error as { responseCode?: number };
  if (status === undefined) {
    return {
      delivered: false,
      refused: 'unsent',
      error: `The mail server could not be used: ${said}`,
    };
  }
  const final = status >= 500 ? 'message' : undefined;
  return {
    delivered: false,
    status,
    error: `The mail server answered ${status}.`,
    answer: said,
    final,
  };
}
