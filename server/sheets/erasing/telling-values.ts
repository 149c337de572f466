import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {cellLines} from '../../../zero-schema/sheets/records/cell.ts';
import {dateOf} from '../../../zero-schema/sheets/records/cell-values.ts';
import type {Sql} from '../../core/database/sql.ts';

const SHORTEST = {name: 2, other: 6};
/** As long as a name is in a summary. A longer text is known by its start too. */
const START = 80;
const LONGEST = 1000;

export const hostOf = (text: string): string[] => {
  const site = parseWebsite(text);
  return site.kind === 'address' ? [site.host.replace(/^www\./, '')] : [];
};

/** A plain word or figure could be anybody's, or a part of Winnow's own data. */
const isTelling = (text: string, least: number): boolean =>
  text.length >= least && text.length <= LONGEST && !/^[a-z_-]+$|^[\d.,]{0,7}$/.test(text) && dateOf(text) === null;

/** What these records' cells hold or ever held, but for what a record that stays has in the same column. */
export async function tellingValues(sql: Sql, sheet: Sheet, recordIds: string[]): Promise<string[]> {
  const cells = await sql<{columnId: string; text: string}[]>`
    select key as "columnId", value as text from (
      select cells from records where id = any(${recordIds}::text[])
      union all select cells from version_records where record_id = any(${recordIds}::text[])
    ) held, jsonb_each_text(cells)
    union select column_id, unnest(array[before->>'text', after->>'text']) from changes
      where record_id = any(${recordIds}::text[]) and target = 'cell'`;
  const telling = new Set<string>();
  for (const [columnId, held] of Map.groupBy(cells, cell => cell.columnId)) {
    const least = columnId === sheet.nameColumnId ? SHORTEST.name : SHORTEST.other;
    const values = held
      .flatMap(({text}) => cellLines(text))
      .flatMap(line => [
        line,
        line.slice(0, START).toWellFormed(),
        ...(columnId === sheet.websiteColumnId ? hostOf(line) : []),
      ])
      .filter(value => isTelling(value, least));
    if (values.length === 0) continue;
    const others = await sql<{text: string}[]>`
      select distinct cells->>${columnId} as text from records
      where sheet_id = ${sheet.id} and id <> all(${recordIds}::text[]) and cells ? ${columnId}`;
    const kept = others.map(({text}) => text.toLowerCase()).join('\n');
    for (const value of new Set(values)) if (!kept.includes(value.toLowerCase())) telling.add(value);
  }
  return [...telling];
}
