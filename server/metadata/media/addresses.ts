import type { Context } from '../../platform/context.ts';
import { isSameSecret } from '../../platform/secrets.ts';

const signatureOf = ({ secrets }: Context, source: string) =>
  secrets.sign('media', source).slice(0, 20);

/**
 * Where Homeport serves a source's picture or theme. The address holds the source's own, signed, so
 * it needs no row, and nobody can have Homeport fetch another.
 */
export function mediaLinker(ctx: Context, origin = '') {
  function link(source: string): string;
  function link(source: string | null | undefined): string | undefined;
  function link(source: string | null | undefined) {
    if (!source) return undefined;
    const [, extension = 'jpg'] = /\.(png|webp|mp3)(?:$|[?#])/i.exec(source) ?? [];
    const name = Buffer.from(source).toString('base64url');
    return `${origin}/media/${signatureOf(ctx, source)}/${name}.${extension.toLowerCase()}`;
  }
  return link;
}

export type MediaLinker = ReturnType<typeof mediaLinker>;

export function sourceBehind(ctx: Context, signature: string, name: string): string | undefined {
  const source = Buffer.from(name.replace(/\.\w+$/, ''), 'base64url').toString();
  return isSameSecret(signature, signatureOf(ctx, source)) ? source : undefined;
}
