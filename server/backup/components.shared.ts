export const components = ['db', 'keystore', 'assets', 'apks'] as const;
export type Component = (typeof components)[number];

export const fileComponents = ['assets', 'apks'] as const satisfies Component[];
export type FileComponent = (typeof fileComponents)[number];

export const componentTitles: Record<Component, string> = {
  db: 'Database',
  keystore: 'Keys and certificates',
  assets: 'Pictures and torrent files',
  apks: 'APKs',
};

export const ARCHIVE_EXTENSION = '.tar.enc';
export const MIN_PASSPHRASE_LENGTH = 8;
export const MAX_PASSPHRASE_LENGTH = 1024;

/** Why a passphrase that the owner has just typed will not do. */
export function objectionToPassphrase(passphrase: string): string | null {
  if (passphrase.length < MIN_PASSPHRASE_LENGTH) {
    return `Use at least ${MIN_PASSPHRASE_LENGTH} characters.`;
  }
  if (passphrase.length > MAX_PASSPHRASE_LENGTH) {
    return `Use at most ${MAX_PASSPHRASE_LENGTH} characters.`;
  }
  // It would not show on paper.
  return passphrase === passphrase.trim() ? null : 'Take out the space at its start or end.';
}

/**
 * What is in the data folder and is no file of a backup: it is made again, belongs to this machine,
 * or is archived in another form. All else is included, so a new feature needs no line here.
 */
const LEFT_OUT =
  /^(tmp|logs|cache|index|keystore|backups|restore|set-aside|before-upgrade|lost\+found|master\.key|running\.json|clients-ca\.crt|homeport\.(db|lock)[^/]*)(\/|$)|\.(tar\.enc|partial)$/i;

/** Windows takes a backslash or a colon as part of a path, and drops dots and spaces at an end. */
const PLAIN_NAME = /^[^\\:\p{Cc}]*[^\\:\p{Cc}. ]$/u;

/** `path` is relative to the data folder, with forward slashes. */
export function componentOfFile(path: string): FileComponent | undefined {
  if (LEFT_OUT.test(path) || !path.split('/').every((name) => PLAIN_NAME.test(name))) {
    return undefined;
  }
  return /^files\/(apks|quarantine)\//.test(path) ? 'apks' : 'assets';
}

export const isInStore = (path: string) => path.startsWith('files/');
