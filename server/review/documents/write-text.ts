import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {type Block, type Document, hrefOf, linesOf, type Paragraph, type Span, type SpanStyle} from './document.ts';

/** How one kind of marked-up text is spelt. */
export type Dialect = {
  escape(line: string): string;
  lineBreak: string;
  link(text: string, href: string): string;
  around: Partial<Record<SpanStyle | Paragraph['kind'], [before: string, after: string]>>;
};

export const PLAIN_TEXT: Dialect = {
  escape: line => line,
  lineBreak: '\n',
  link: (text, href) => (shortUrl(text) === shortUrl(href) ? href : `${text}\n${href}`),
  around: {heading: ['\n== ', ' =='], removed: ['[was: ', ']'], added: ['[now: ', ']']},
};

export const MARKDOWN: Dialect = {
  escape: line => line.replace(/[\\`*_[\]<>~|&#]/g, '\\$&').replace(/^(\s*\d*)([-+=.)])/, '$1\\$2'),
  lineBreak: '  \n',
  link: (text, href) => `[${text}](<${href.replaceAll('\\', '%5C')}>)`,
  around: {
    title: ['# ', ''],
    heading: ['## ', ''],
    label: ['### ', ''],
    strong: ['**', '**'],
    removed: ['~~', '~~'],
    added: ['**', '**'],
  },
};

function wrapped(text: string, [before, after] = ['', '']): string {
  // Markup counts only where it touches a word.
  const words = text.trim();
  return words ? text.replace(words, () => `${before}${words}${after}`) : text;
}

function spanText(span: Span, dialect: Dialect): string {
  const text = linesOf(span.text).map(dialect.escape).join(dialect.lineBreak);
  const href = hrefOf(span);
  return wrapped(href ? dialect.link(text, href) : text, span.style && dialect.around[span.style]);
}

export function blockText(block: Block, dialect: Dialect): string {
  const textOf = (spans: Span[]): string => spans.map(span => spanText(span, dialect)).join('');
  if (block.kind !== 'pairs') return wrapped(textOf(block.spans), dialect.around[block.kind]);
  return block.rows.map(({label, spans}) => textOf([{text: `${label}: `}, ...spans])).join(dialect.lineBreak);
}

export const writeText = ({parts}: Document, dialect: Dialect): string =>
  `${parts
    .flat()
    .map(block => blockText(block, dialect))
    .join('\n\n')}\n`;
