// Where clients find things, relative to the repository's address.

export const REPO_PATH = '/apprepo/repo';

/** The locale of an app's own title and texts, which clients fall back to. */
export const DEFAULT_LOCALE = 'en-US';

interface Picture {
  sha256: string;
  extension: string;
}

/** Named by content, since clients cache pictures by name. */
export const pictureName = ({ sha256, extension }: Picture) => `${sha256}.${extension}`;

export const repoIconPath = (icon: Picture) => `/icons/${pictureName(icon)}`;

export const appIconPath = (packageName: string, icon: Picture) =>
  `/${packageName}/${DEFAULT_LOCALE}/${pictureName(icon)}`;

export const screenshotPath = (packageName: string, shot: Picture & { locale: string }) =>
  `/${packageName}/${shot.locale}/phoneScreenshots/${pictureName(shot)}`;

// These two never change, so a rebuild between a client's two requests cannot fail its hash check.
export const frozenIndexPath = (timestamp: number) => `/index-v2-${timestamp}.json`;
export const diffPath = (from: number, to: number) => `/diff/${from}-${to}.json`;
