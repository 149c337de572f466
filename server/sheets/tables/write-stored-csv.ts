import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {csvHead, type WriteCell} from './write-csv.ts';

// Parsing a record's cells into strings costs three times what Postgres spends on sending them. So a cell that no
// style changes is copied from the JSON as bytes, and only the others are parsed and given to the CSV's own rule.

/** Pages of records' cells as Postgres prints them, `{"id": "text", "id": "text"}`, and the columns to write. */
export type StoredRows = {columnIds: string[]; pages: AsyncIterable<Buffer[]>};

const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];
const [HAS_COMMA, NEEDS_RULE] = [1, 2];

const byteTable = (flag: (character: string) => number): Uint8Array =>
  Uint8Array.from({length: 256}, (_, byte) => flag(String.fromCharCode(byte)));
const AT_START = byteTable(character => (/[\w"]/.test(character) ? 0 : NEEDS_RULE));
const ANYWHERE = byteTable(character => (/[\\;|]/.test(character) ? NEEDS_RULE : character === ',' ? HAS_COMMA : 0));

const [UNKNOWN, ROOT] = [0, 1];

/** A tree of the ids' bytes. `steps[node * 256 + byte]` is the next node, and each id ends at its place in `leaves`. */
function treeOf(ids: readonly string[]): {steps: Int32Array; leaves: number[]} {
  const steps = new Int32Array((Buffer.byteLength(ids.join('')) + 2) * 256);
  let last = ROOT;
  const leaves = ids.map(id => {
    let node = ROOT;
    for (const byte of Buffer.from(id)) node = steps[node * 256 + byte] ||= ++last;
    return node;
  });
  return {steps, leaves};
}

const parseCells = (columnIds: readonly string[], json: Buffer): string[] => {
  const record = {cells: JSON.parse(json.toString())};
  return columnIds.map(id => cellText(record, id));
};

/** Gives a function from a page to its lines of CSV. */
function storedLines(columnIds: readonly string[], write: WriteCell): (page: Buffer[]) => Buffer {
  const {steps, leaves} = treeOf(columnIds);
  const quotesAll = write('') !== '';
  const perNode = (): Int32Array => new Int32Array(steps.length / 256);
  const [starts, ends, flags] = [perNode(), perNode(), perNode()];

  /** Notes where each cell's text lies. False if a cell is something other than text. */
  function locate(json: Buffer): boolean {
    for (const leaf of leaves) starts[leaf] = ends[leaf] = flags[leaf] = 0;
    for (let at = '{"'.length; at < json.length; at += '", "'.length) {
      let node = ROOT;
      for (let byte = json[at] ?? QUOTE; byte !== QUOTE; byte = json[++at] ?? QUOTE)
        node = steps[node * 256 + byte] ?? UNKNOWN;
      at += '": "'.length;
      if (json[at - 1] !== QUOTE) return false;
      starts[node] = at;
      let found = AT_START[json[at] ?? 0] ?? 0;
      for (let byte = json[at] ?? QUOTE; byte !== QUOTE; byte = json[++at] ?? QUOTE) {
        found |= ANYWHERE[byte] ?? 0;
        if (byte === BACKSLASH) at++;
      }
      ends[node] = at;
      flags[node] = found;
    }
    return true;
  }

  function copyLine(json: Buffer, lines: Buffer, from: number): number {
    let to = from;
    for (const leaf of leaves) {
      const start = starts[leaf] ?? 0;
      const end = ends[leaf] ?? 0;
      const found = flags[leaf] ?? 0;
      if (found & NEEDS_RULE) {
        to += lines.write(write(JSON.parse(json.toString('utf8', start - 1, end + 1))), to);
      } else {
        const isQuoted = quotesAll || found === HAS_COMMA;
        if (isQuoted) lines[to++] = QUOTE;
        for (let at = start; at < end; at++) lines[to++] = json[at] ?? 0;
        if (isQuoted) lines[to++] = QUOTE;
      }
      lines[to++] = COMMA;
    }
    return Math.max(from, to - 1);
  }

  return page => {
    // No rule makes a text twice as long, and an empty cell takes at most two quotes and a comma.
    const lines = Buffer.allocUnsafe(page.reduce((sum, json) => sum + 2 * json.length + 3 * leaves.length + 2, 0));
    let to = 0;
    for (const json of page) {
      to = locate(json)
        ? copyLine(json, lines, to)
        : to + lines.write(parseCells(columnIds, json).map(write).join(','), to);
      to = lines.writeUInt16BE(0x0d0a, to);
    }
    return lines.subarray(0, to);
  };
}

export async function* parsedPages({columnIds, pages}: StoredRows): AsyncIterable<string[][]> {
  for await (const page of pages) yield page.map(json => parseCells(columnIds, json));
}

/** The same file as `writeCsv` makes of `parsedPages`. */
export async function* writeStoredCsv(
  headers: string[],
  {columnIds, pages}: StoredRows,
  write: WriteCell,
): AsyncIterable<string | Buffer> {
  yield csvHead(headers, write);
  const linesOf = storedLines(columnIds, write);
  for await (const page of pages) if (page.length > 0) yield linesOf(page);
}
