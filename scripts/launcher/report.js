// @ts-check

/** A failure whose message tells the owner what to do. */
export class LaunchError extends Error {}

/**
 * The launcher speaks on standard error, which leaves standard output to the program that it runs.
 * @param {string} text
 */
export function say(text) {
  console.error(text);
}
