import type {Document} from '../../extractors/questions/best-passages.ts';
import {clip} from '../../pages/load-page.ts';

/** Some 5,000 tokens, which a small local model can still take. */
const LENGTH = 20_000;

/** A site's pages as a prompt holds them. What a short page leaves of its share goes to the longer ones. */
export function siteText(documents: readonly Document[]): string {
  let left = LENGTH;
  const texts = new Map<Document, string>();
  for (const document of documents.toSorted((a, b) => a.text.length - b.text.length)) {
    const text = clip(document.text, Math.floor(left / (documents.length - texts.size)));
    texts.set(document, text);
    left -= text.length;
  }
  return documents.map(document => `Page: ${document.url}\n${texts.get(document)}`).join('\n\n');
}
