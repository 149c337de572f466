import type {Column} from '../../../zero-schema/schema.ts';
import {findNotation, kindOf, type Tally, voteOf} from '../../../zero-schema/sheets/records/find-notation.ts';
import {foundNotation, type Notation} from '../../../zero-schema/sheets/records/notation.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {defineTask, enqueue, type Task} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

/** Enough to tell numbers from words. How they are written is then read from the whole column. */
const SAMPLE_ROWS = 300;
const LONGEST = 40;
/** A longer sheet's column is read by a job, so that no edit waits for it. */
export const MOST_READ_AT_ONCE = 20_000;
const LATER_MS = 2000;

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

type Reading = {sheetId: string; columnId?: string; isTrusted?: boolean};

/** Reads one column, or all, once no long write is changing the sheet. */
export const readNotations: Task<Reading> = defineTask({
  name: 'read-notations',
  async run(reading, {services: {sql}}) {
    const {sheetId, columnId, isTrusted} = reading;
    if ((await sql`select from long_writes where sheet_id = ${sheetId}`).length > 0) return readLater(sql, reading);
    const columns = (await readableColumns(sql, sheetId)).filter(({id}) => id === (columnId ?? id));
    await (isTrusted ? settle(sql, sheetId, [], columns) : settle(sql, sheetId, columns));
  },
});

const readLater = (sql: Sql, reading: Reading): Promise<void> =>
  enqueue(sql, readNotations, reading, {runAt: Date.now() + LATER_MS, key: `notation:${JSON.stringify(reading)}`});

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
  if (columns.length === 0) return;
  const beyond = await sql`
    select from records where sheet_id = ${sheetId} order by position, id offset ${MOST_READ_AT_ONCE} limit 1`;
  if (beyond.length > 0) {
    for (const column of columns) await readLater(sql, {sheetId, columnId: column.id, isTrusted: !isInDoubt(column)});
    return;
  }
  const {asked = [], trusted} = Object.groupBy(columns, column => (isInDoubt(column) ? 'asked' : 'trusted'));
  await settle(sql, sheetId, asked, trusted);
}
