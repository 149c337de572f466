import * as docx from 'docx';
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

// Lengths are in twentieths of a point, and type sizes in half points. The page is A4.
const MARGIN = 1000;
const COLUMN_WIDTHS = [2180, 7726];

const RUNS: Record<SpanStyle, docx.IRunPropertiesOptions> = {
  strong: {bold: true},
  muted: {color: COLOURS.muted, size: 17},
  removed: {color: COLOURS.removed, strike: true},
  added: {color: COLOURS.added, underline: {}},
  mark: {color: COLOURS.muted, superScript: true},
  warning: {color: COLOURS.warning, italics: true, size: 17},
};
const STYLE_IDS: Record<Paragraph['kind'], string> = {
  title: 'Heading1',
  heading: 'Heading2',
  label: 'Heading3',
  text: 'Text',
  small: 'Small',
};
const RULED = {
  keepNext: true,
  spacing: {before: 260, after: 80},
  border: {bottom: {style: 'single', size: 4, space: 2, color: COLOURS.line}},
} as const;
const STYLES: docx.IStylesOptions = {
  default: {
    document: {run: {font: 'Arial', size: 19, color: COLOURS.text}},
    heading1: {run: {size: 32, bold: true}, paragraph: {keepNext: true, outlineLevel: 0, spacing: {after: 40}}},
    heading2: {run: {size: 23, bold: true}, paragraph: {...RULED, outlineLevel: 1}},
    heading3: {
      run: {size: 16, bold: true, allCaps: true, color: COLOURS.muted},
      paragraph: {...RULED, outlineLevel: 1},
    },
  },
  paragraphStyles: [
    {id: 'Text', name: 'Text', paragraph: {spacing: {before: 120, after: 120, line: 264}}},
    {id: 'Cell', name: 'Cell', paragraph: {spacing: {before: 30, after: 30, line: 264}}},
    {id: 'Small', name: 'Small', run: {size: 16, color: COLOURS.muted}, paragraph: {spacing: {after: 40}}},
  ],
};

function runsOf(span: Span): docx.ParagraphChild[] {
  const link = hrefOf(span);
  const look = {...(span.style && RUNS[span.style]), ...(link && {color: COLOURS.link})};
  const runs = linesOf(span.text).map((text, at) => new docx.TextRun({...look, text, break: at > 0 ? 1 : undefined}));
  return link ? [new docx.ExternalHyperlink({link, children: runs})] : runs;
}

const cellOf = (children: docx.ParagraphChild[], column: number): docx.TableCell =>
  new docx.TableCell({
    width: {size: COLUMN_WIDTHS[column] ?? 0, type: 'dxa'},
    margins: {left: 0, right: 120},
    children: [new docx.Paragraph({style: 'Cell', children})],
  });

function elementOf(block: Block): docx.Paragraph | docx.Table {
  if (block.kind !== 'pairs')
    return new docx.Paragraph({style: STYLE_IDS[block.kind], children: block.spans.flatMap(runsOf)});
  const rows = block.rows.map(({label, spans}) => {
    const name = new docx.TextRun({text: linesOf(label).join(' '), color: COLOURS.muted});
    return new docx.TableRow({cantSplit: true, children: [[name], spans.flatMap(runsOf)].map(cellOf)});
  });
  return new docx.Table({rows, columnWidths: COLUMN_WIDTHS, layout: 'fixed', borders: docx.TableBorders.NONE});
}

export function writeWord({title, parts}: Document): Promise<Buffer> {
  const number = new docx.TextRun({children: [docx.PageNumber.CURRENT]});
  const sections = parts.map(blocks => ({
    properties: {page: {margin: {top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN, footer: MARGIN / 2}}},
    footers: {
      default: new docx.Footer({
        children: [new docx.Paragraph({style: 'Small', alignment: 'right', children: [number]})],
      }),
    },
    children: blocks.map(elementOf),
  }));
  const about = {title: linesOf(title).join(' '), creator: 'Winnow', lastModifiedBy: 'Winnow'};
  return docx.Packer.toBuffer(new docx.Document({...about, styles: STYLES, sections}));
}
