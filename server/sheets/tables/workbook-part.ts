const PIECE_BYTES = 128 * 1024;

/** One XML file of a workbook. Its text is made a piece at a time, since a worksheet's can run to 200 MB. */
export type Part = {
  /** Where a tag such as `</row>` first stands, in bytes, or -1. */
  find(tag: string, from?: number): number;
  text(start?: number, end?: number): string;
  /** Pieces of text that each end after this closing tag, but for the last. */
  pieces(closing: string, start?: number, end?: number): Generator<string>;
};

export function partOf(content: Uint8Array): Part {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  // Some programs write `<x:row>` for `<row>`, which exceljs does not recognise.
  const prefix = /<(\w+:)(?:workbook|worksheet|sst|styleSheet)\b/.exec(bytes.toString('utf8', 0, 500))?.[1] ?? '';
  const written = (tag: string): string => tag.replace(/^<\/?/, `$&${prefix}`);
  const find: Part['find'] = (tag, from = 0) => bytes.indexOf(written(tag), from);
  const text: Part['text'] = (start, end) => {
    const xml = new TextDecoder().decode(bytes.subarray(start, end));
    return prefix ? xml.replaceAll(`<${prefix}`, '<').replaceAll(`</${prefix}`, '</') : xml;
  };
  return {
    find,
    text,
    *pieces(closing, start = 0, end = bytes.length) {
      for (let from = start; from < end; ) {
        const found = find(closing, from + PIECE_BYTES);
        const to = found < 0 ? end : Math.min(end, found + Buffer.byteLength(written(closing)));
        yield text(from, to);
        from = to;
      }
    },
  };
}
