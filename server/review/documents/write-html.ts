import {
  type Block,
  COLOURS,
  type Document,
  hrefOf,
  linesOf,
  type Paragraph,
  type Span,
  type SpanStyle,
} from './document.ts';

const escaped = (text: string): string => text.replace(/[&<>"']/g, sign => `&#${sign.charCodeAt(0)};`);

// Mail programs drop style sheets, so each element carries its own style.
const SPANS: Record<SpanStyle, [tag: string, style: string]> = {
  strong: ['strong', 'font-weight:600'],
  muted: ['span', `color:#${COLOURS.muted};font-size:.9em`],
  removed: ['del', `color:#${COLOURS.removed}`],
  added: ['ins', `color:#${COLOURS.added};background:#${COLOURS.addedFill}`],
  mark: ['sup', `color:#${COLOURS.muted};font-size:.72em;line-height:0`],
  warning: ['em', `color:#${COLOURS.warning};font-size:.9em`],
};
const PARAGRAPHS: Record<Paragraph['kind'], [tag: string, style: string]> = {
  title: ['h1', 'margin:0 0 .15em;font-size:1.7em;line-height:1.2'],
  heading: ['h2', `margin:1.5em 0 .6em;padding-bottom:.25em;border-bottom:1px solid #${COLOURS.line};font-size:1.15em`],
  label: [
    'h2',
    `margin:1.6em 0 .5em;padding-bottom:.25em;border-bottom:1px solid #${COLOURS.line};color:#${COLOURS.muted};font-size:.8em;letter-spacing:.05em;text-transform:uppercase`,
  ],
  text: ['p', 'margin:.75em 0'],
  small: ['p', `margin:.25em 0;color:#${COLOURS.muted};font-size:.84em`],
};
const PAGE = `margin:0 auto;padding:24px;max-width:680px;background:#fff;color:#${COLOURS.text};font:14px/1.45 -apple-system,'Segoe UI',Helvetica,Arial,sans-serif;overflow-wrap:anywhere`;
const IN_PRINT =
  '@page{margin:16mm 18mm;@bottom-right{content:counter(page);font:8pt Arial,sans-serif}}' +
  '@media print{body>div{max-width:none!important;padding:0!important;font-size:9.5pt!important}' +
  'body>div+div{break-before:page}h1,h2{break-after:avoid}tr{break-inside:avoid}}';

function spanHtml(span: Span): string {
  const text = linesOf(span.text).map(escaped).join('<br>');
  const href = hrefOf(span);
  const linked = href
    ? `<a href="${escaped(href)}" target="_blank" rel="noreferrer" style="color:#${COLOURS.link};text-decoration:none">${text}</a>`
    : text;
  if (!span.style) return linked;
  const [tag, style] = SPANS[span.style];
  return `<${tag} style="${style}">${linked}</${tag}>`;
}

function blockHtml(block: Block): string {
  if (block.kind !== 'pairs') {
    const [tag, style] = PARAGRAPHS[block.kind];
    return `<${tag} dir="auto" style="${style}">${block.spans.map(spanHtml).join('')}</${tag}>`;
  }
  const rows = block.rows.map(
    ({label, spans}) =>
      `<tr style="vertical-align:top"><th scope="row" style="width:22%;min-width:5em;padding:.2em 1em .2em 0;color:#${COLOURS.muted};font-weight:400;text-align:left">${spanHtml({text: label})}</th>` +
      `<td dir="auto" style="padding:.2em 0">${spans.map(spanHtml).join('')}</td></tr>`,
  );
  return `<table style="width:100%;border-collapse:collapse;font:inherit">${rows.join('\n')}</table>`;
}

/** One page that loads nothing: for mail, the preview, print and PDF. */
export function writeHtml({title, parts}: Document): string {
  const body = parts.map(blocks => `<div style="${PAGE}">\n${blocks.map(blockHtml).join('\n')}\n</div>`).join('\n');
  return (
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
    `<title>${escaped(title)}</title><style>${IN_PRINT}</style></head>\n<body style="margin:0;background:#fff">\n${body}\n</body></html>\n`
  );
}
