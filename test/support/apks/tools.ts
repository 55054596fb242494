import { execFile } from 'node:child_process';

/** jarsigner's exit code for a sound signature whose certificate is self-signed. */
export const VERIFIED_SELF_SIGNED = 4;

/** Runs an outside program in `folder`, and gives its exit code and all that it printed. */
export function attempt(folder, command, ...args) {
  // These JVMs live for a second, so optimising their code would cost more than it gains.
  const javaOptions = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC';
  const env = { ...process.env, JAVA_TOOL_OPTIONS: javaOptions, LC_ALL: 'C.UTF-8' };
  return new Promise((resolve) => {
    execFile(command, args.flat(), { cwd: folder, env }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, output: stdout + stderr }),
    ).stdin.end();
  });
}

/** Runs a command line that must succeed. `rest` adds arguments that hold spaces. */
export async function run(folder, line, ...rest) {
  const { code, output } = await attempt(folder, ...line.split(' '), ...rest);
  if (code !== 0) throw new Error(`${line} ended with ${code}:\n${output}`);
  return output;
}

/** The SHA-256 fingerprints that keytool or OpenSSL printed, as lower-case hex. */
export function fingerprintsIn(output) {
  const printed = output.match(/(?:[0-9A-F]{2}:){31}[0-9A-F]{2}/g) ?? [];
  return printed.map((each) => each.replaceAll(':', '').toLowerCase());
}
