import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Progress } from '../platform/commands/command.ts';
import { badRequest, conflict, messageOf } from '../platform/errors.shared.ts';

const isInteractive = () => process.stdin.isTTY;

async function ask(question: string, { hidden = false } = {}): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const output = hidden ? nowhere : process.stderr;
  // This stops the terminal's own echo, so it comes before the question.
  using lines = createInterface({ input: process.stdin, output, terminal: true });
  const answer = lines.question(`${question} `);
  if (hidden) process.stderr.write(`${question} `);
  try {
    return await answer;
  } catch {
    // Ctrl+C or Ctrl+D. An error lets the caller clear away what it has prepared.
    if (!hidden) process.stderr.write('\n');
    throw badRequest('cancelled', 'Nothing was done.');
  } finally {
    if (hidden) process.stderr.write('\n');
  }
}

/** Throws unless the owner agrees. Where nobody can be asked, it names the flag that agrees. */
export async function requireConsent(consequence: string, refusal: string): Promise<void> {
  if (!isInteractive()) {
    throw conflict('not_confirmed', `${refusal} ${consequence} Add --yes to go on.`);
  }
  const answer = await ask(`${consequence} Go on? [y/N]`);
  if (!/^y(es)?$/i.test(answer.trim())) throw conflict('not_confirmed', refusal);
}

/** The first line, however an editor or a shell saved it. */
function firstLineOf(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.split(/[\r\n]+/).find((line) => line.trim() !== '') ?? '';
  } catch {
    throw badRequest('not_utf8', 'That is not UTF-8 text. Save it as UTF-8.');
  }
}

/** From a file, a pipe or the keyboard, and never from the command line, which others can see. */
export async function readSecret(name: string, { file = '', isNew = false }): Promise<string> {
  const secret = await receive(name, file, isNew);
  if (isNew && /^\s|\s$|\p{Cc}/u.test(secret)) {
    throw badRequest(
      'unseen_characters',
      `The ${name} has a space at its start or end, or a control character. You would not know to type that later, so take it out.`,
    );
  }
  return secret;
}

async function receive(name: string, file: string, isNew: boolean): Promise<string> {
  if (file) {
    const bytes = await readFile(file).catch((error: unknown) => {
      throw badRequest('no_such_file', `The ${name} cannot be read: ${messageOf(error)}.`);
    });
    return firstLineOf(bytes);
  }
  if (!isInteractive()) return firstLineOf(await buffer(process.stdin));
  const secret = await ask(isNew ? `New ${name}:` : `The ${name}:`, { hidden: true });
  if (isNew && secret !== (await ask('Once more:', { hidden: true }))) {
    throw badRequest('secrets_differ', 'The two are not the same. Nothing was done.');
  }
  return secret;
}

/** Shows a percentage on a terminal, and in a log one line for each step. */
export function showProgress(): (progress: Progress) => void {
  let lastStep: string | undefined;
  return ({ step, fraction }) => {
    if (step !== lastStep) console.error(`${step}…`);
    lastStep = step;
    if (process.stderr.isTTY && fraction !== null) {
      process.stderr.write(`${Math.floor(fraction * 100)}%`.padStart(4) + '\r');
    }
  };
}
