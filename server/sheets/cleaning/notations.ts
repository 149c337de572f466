import type {Column} from '../../../zero-schema/schema.ts';
import {findNotation, kindOf, type Tally, voteOf} from '../../../zero-schema/sheets/records/find-notation.ts';
import {foundNotation, type Notation} from '../../../zero-schema/sheets/records/notation.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {defineTask} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

/** Enough to tell numbers from words. How they are written is then read from the whole column. */
const SAMPLE_ROWS = 300;
const LONGEST = 40;

type Readable = Pick<Column, 'id' | 'type' | 'options'>;

const readableColumns = (sql: Sql, sheetId: string): Promise<Readable[]> =>
  sql<Readable[]>`
    select id, type, options from columns
    where sheet_id = ${sheetId} and archived_at is null and type in ('text', 'number', 'date') order by id`;

/** Without a limit, numbers of one shape are counted together, since only their marks and zeros say anything. */
async function tallies(sql: Sql, sheetId: string, ids: string[], limit?: number): Promise<Map<string, Tally>> {
  if (ids.length === 0) return new Map();
  const rows = await sql<{id: string; tally: Tally}[]>`
    select id, jsonb_agg(jsonb_build_array(shape, cells)) as tally from (
      select id, count(*) as cells,
        case when text ~ '[0-9][-/., ]+[0-9]{1,2}[-/., ]+[0-9]{4}|[[:alpha:]]|[0-9]{4}[-/.][0-9]{1,2}[-/.]' then text
          else translate(text, '23456789', '11111111') end as shape
      from (
        select cells from records where sheet_id = ${sheetId} and archived_at is null
        ${limit ? sql`and cells ?| ${ids}::text[] order by position, id limit ${limit}` : sql``}
      ) r, unnest(${ids}::text[]) as id, left(r.cells->>id, ${LONGEST}) as text
      where text <> '' group by 1, 3
    ) counted group by id`;
  return new Map(rows.map(({id, tally}) => [id, tally]));
}

function notationIn({type}: Readable, tally: Tally | undefined): Notation | undefined {
  const kind = tally && kindOf(type, tally);
  return kind && findNotation(kind, tally);
}

/** A column in `trusted` is not read whole while its first rows bear its notation out. */
async function settle(
  sql: Sql,
  sheetId: string,
  asked: readonly Readable[],
  trusted: readonly Readable[] = [],
): Promise<void> {
  const idsOf = (some: readonly Readable[]): string[] => some.map(({id}) => id);
  const samples = await tallies(sql, sheetId, idsOf([...asked, ...trusted]), SAMPLE_ROWS);
  const columns = [
    ...asked,
    ...trusted.filter(column => notationIn(column, samples.get(column.id)) !== foundNotation(column)),
  ];
  const likely = columns.filter(({id, type}) => !samples.has(id) || kindOf(type, samples.get(id) ?? []));
  const whole = await tallies(sql, sheetId, idsOf(likely));
  for (const column of columns) {
    const notation = notationIn(column, whole.get(column.id));
    if (notation === column.options.foundNotation) continue;
    await sql`
      update columns set options = options - 'foundNotation' || ${jsonb(sql, {foundNotation: notation})}
      where id = ${column.id}`;
  }
}

/** Notes on each column how its numbers or dates are written, so that every sort and filter reads them alike. */
export const settleNotations = async (sql: Sql, sheetId: string): Promise<void> =>
  settle(sql, sheetId, await readableColumns(sql, sheetId));

/** For sheets from before columns had a notation. */
export const readNotations = defineTask<{sheetId: string}>({
  name: 'read-notations',
  run: ({sheetId}, {services}) => settleNotations(services.sql, sheetId),
});

/** Reads a column again when it is retyped, or a write puts in or takes out a text that could change its notation. */
export async function followWrites({sql, journal: {sheetId, changes}}: ServerScope): Promise<void> {
  if (!sheetId) return;
  const retyped = new Set(
    changes.flatMap(({target, rowId, after}) => (target === 'columns' && after.type ? rowId : [])),
  );
  const written = changes.flatMap(({target, columnId, before, after}) =>
    target === 'cell' && columnId ? {columnId, was: String(before.text), text: String(after.text)} : [],
  );
  const added = changes.flatMap(({target, rowId, after}) =>
    target === 'records' && after.archivedAt === null ? rowId : [],
  );
  if (added.length > 0) {
    const records = await sql<{cells: Record<string, string>}[]>`
      select cells from records where id = any(${added.slice(0, SAMPLE_ROWS)}::text[])`;
    for (const {cells} of records)
      for (const [columnId, text] of Object.entries(cells)) written.push({columnId, was: '', text});
  }
  const isFigure = (text: string): boolean => text.length <= LONGEST && kindOf('text', [[text, 1]]) !== undefined;
  const figures = Map.groupBy(
    written.filter(({was, text}) => isFigure(was) || isFigure(text)),
    ({columnId}) => columnId,
  );
  if (retyped.size + figures.size === 0) return;

  const isInDoubt = (column: Readable): boolean => {
    const found = foundNotation(column);
    const votes = (figures.get(column.id) ?? []).map(({text}) => voteOf(text));
    return retyped.has(column.id) || !found || votes.some(vote => vote?.isSure && vote.notation !== found);
  };
  const columns = (await readableColumns(sql, sheetId)).filter(({id}) => retyped.has(id) || figures.has(id));
  const {asked = [], trusted} = Object.groupBy(columns, column => (isInDoubt(column) ? 'asked' : 'trusted'));
  await settle(sql, sheetId, asked, trusted);
}
