import type { Reply } from './route.ts';
import { sendText } from './replies.ts';

/** XML 1.0 cannot hold these even escaped, and one of them makes a reader drop the whole feed. */
const FORBIDDEN = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** A key that starts with `@` is an attribute, `#text` is the content, and a list repeats. */
export function sendXml(contentType: string, root: object, status = 200): Reply {
  return async (req, res) => {
    const { default: XmlBuilder } = await import('fast-xml-builder');
    const builder = new XmlBuilder({
      attributeNamePrefix: '@',
      ignoreAttributes: false,
      suppressEmptyNode: true,
      suppressBooleanAttributes: false,
    });
    const xml = builder.build({ '?xml': { '@version': '1.0', '@encoding': 'UTF-8' }, ...root });
    await sendText(contentType, xml.replace(FORBIDDEN, ''), status)(req, res);
  };
}
