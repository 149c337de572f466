import type {Root, RootContent} from 'mdast';
import remarkDirective from 'remark-directive';
import remarkParse from 'remark-parse';
import {unified} from 'unified';
import {EXTRACT_KINDS, type Extract, type ExtractKind} from '../../zero-schema/sources/model.ts';
import {escapeLine, escapeText, markdownLink, unescapeText} from './markdown-text.ts';

const HEADINGS: Record<ExtractKind, string> = {
  quote: '## Quotes',
  claim: '## Claims',
  stat: '## Stats',
  reference: '## References',
};
const FOOTNOTE_AT_END = /(?<!\\)\[\^[\da-f]+\]$|(?<=\\\\)\[\^[\da-f]+\]$/;

const parser = unified().use(remarkParse).use(remarkDirective);
const blocksOf = (body: string): Root['children'] => parser.parse(body).children;
const spanOf = ({position}: RootContent): [number, number] => [position?.start.offset ?? 0, position?.end.offset ?? 0];

function placedExtracts(body: string): (Extract & {span: [number, number]})[] {
  return blocksOf(body).flatMap((node, index) => {
    if (node.type !== 'containerDirective') return [];
    const kind = EXTRACT_KINDS.find(each => each === node.name);
    if (!kind) return [];
    const span = spanOf(node);
    // The text is taken as written, so that "10:30" or "*" in a quotation is not read as markup.
    const inner = body.slice(...span).replace(/^[^\n]*\n?|\n?[ \t]*(?<![^\n \t]):{3,}[ \t]*$/g, '');
    const text = unescapeText(kind === 'reference' ? inner.replace(FOOTNOTE_AT_END, '') : inner);
    const given = Object.entries(node.attributes ?? {}).map(([name, value]) => [name, value ?? '']);
    const {id = `block-${index}`, ...attributes} = Object.fromEntries(given);
    return {id, kind, text, attributes, span};
  });
}

/** The Markdown body is the only store of a source's extracts. */
export const parseExtracts = (body: string): Extract[] => placedExtracts(body).map(({span: _, ...extract}) => extract);

export type Reference = {citeId: string; title: string; url: string; publisher: string; published: string; day: string};

function footnote({citeId, title, url, publisher, published, day}: Reference): string {
  const parts = [
    day,
    markdownLink(title, url),
    publisher && `Publisher: ${escapeLine(publisher)}`,
    published && `Published: ${escapeLine(published)}`,
  ];
  return `[^${citeId}]: ${parts.filter(Boolean).join('. ')}.`;
}

const attribute = ([name, value]: [string, string]): string =>
  `${name}="${value.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

/** Adds an extract under its heading and leaves the rest of the body as it was written. */
export function withExtract(body: string, {id, kind, text, attributes}: Extract, reference: Reference): string {
  const marker = kind === 'reference' ? `[^${reference.citeId}]` : '';
  const opening = `:::${kind}{${Object.entries({id, ...attributes})
    .map(attribute)
    .join(' ')}}`;
  const blocks = [`${opening}\n${escapeText(text)}${marker}\n:::`];
  if (marker && !body.includes(`\n${marker}:`)) blocks.push(footnote(reference));

  const headings = blocksOf(body).filter(node => node.type === 'heading');
  const own = headings.findIndex(node => body.slice(...spanOf(node)) === HEADINGS[kind]);
  if (own < 0) blocks.unshift(HEADINGS[kind]);
  const next = own < 0 ? undefined : headings[own + 1];
  const at = next ? spanOf(next)[0] : body.length;
  return [body.slice(0, at).trimEnd() || '# Extracts', ...blocks, body.slice(at)].filter(Boolean).join('\n\n');
}

/** Undefined when there is no such extract. */
export function withoutExtract(body: string, id: string): string | undefined {
  const span = placedExtracts(body).find(extract => extract.id === id)?.span;
  return span && [body.slice(0, span[0]).trimEnd(), body.slice(span[1]).trimStart()].filter(Boolean).join('\n\n');
}
