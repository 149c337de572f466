import {MAX_CELL_LENGTH} from '../../core/limits.ts';
import {urlKey} from '../../core/links/url-key.ts';
import type {Column} from '../../schema.ts';
import {type Cell, type CellHolder, cellLines, isEntered, isMissing, readCell} from '../records/cell.ts';

/** What a cell of the kept record becomes: a hole is filled and a list of links grows. Nothing is replaced. */
export function mergedCell(column: Column, kept: CellHolder, alias: CellHolder): Cell | undefined {
  if (isMissing(alias, column.id)) return undefined;
  const [own, other] = [readCell(kept, column.id), readCell(alias, column.id)];
  // A cell that somebody cleared is no hole.
  if (isMissing(kept, column.id)) return isEntered(own.source?.kind) ? undefined : other;
  const lines = cellLines(own.text);
  if (column.type !== 'links' || lines.length === 0) return undefined;
  const held = new Set(lines.map(urlKey));
  const added = cellLines(other.text).filter(line => !held.has(urlKey(line)));
  const text = [...lines, ...added].join('\n');
  return added.length > 0 && text.length <= MAX_CELL_LENGTH ? {text, source: own.source ?? other.source} : undefined;
}
