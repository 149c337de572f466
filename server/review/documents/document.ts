import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';

/** "mark" is a citation's number, and "warning" says that nobody has checked something. */
export type SpanStyle = 'strong' | 'muted' | 'removed' | 'added' | 'mark' | 'warning';

/** Plain text, which each format escapes in its own way. It may hold line breaks. */
export type Span = {text: string; style?: SpanStyle; url?: string};

export type Paragraph = {kind: 'title' | 'heading' | 'label' | 'text' | 'small'; spans: Span[]};
export type Pairs = {kind: 'pairs'; rows: {label: string; spans: Span[]}[]};
export type Block = Paragraph | Pairs;

/** What a digest or a dossier says, in no format yet. In print, each part begins a page. */
export type Document = {title: string; parts: Block[][]};

export const COLOURS = {
  text: '1b1f27',
  muted: '5d6575',
  link: '2448b8',
  line: 'd0d5dd',
  removed: 'b42318',
  added: '146c36',
  addedFill: 'e2f4e7',
  warning: '7a5200',
};

export const paragraph = (kind: Paragraph['kind'], ...spans: (string | Span)[]): Paragraph => ({
  kind,
  spans: spans.map(span => (typeof span === 'string' ? {text: span} : span)),
});

/** Only http and https are ever linked. */
export const hrefOf = ({url}: Span): string | undefined => (url && isWebUrl(url) ? new URL(url).href : undefined);

/** A span's lines, without the control characters that a Word file cannot hold. */
export const linesOf = (text: string): string[] =>
  text
    .toWellFormed()
    .split(/\r\n|[\n\r\v\f\u2028\u2029]/)
    .map(line => line.replace(/[\p{Cc}\ufffe\uffff]/gu, ' '));
