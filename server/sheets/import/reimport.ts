import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {journalCreation} from '../../../zero-schema/core/verbs/rows.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import type {ReimportArgs, ReimportExample, ReimportPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import {createColumn} from '../../../zero-schema/sheets/records/create-column.ts';
import {createRecords} from '../../../zero-schema/sheets/records/create-records.ts';
import {getColumn, getColumns, getSheet, lockSheet, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import {writeCells} from '../../../zero-schema/sheets/records/write-cell.ts';
import {columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import {notify} from '../../core/accounts/notices.ts';
import {awaitReplication} from '../../core/database/replication.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {defineTask, enqueue, PRIORITY} from '../../core/jobs/task.ts';
import {scopeFor} from '../../core/verbs/dispatch.ts';
import {storeChanges} from '../../core/verbs/events.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {deriveFromWrites} from '../../core/verbs/handler.ts';
import {type Comparison, compareTable, differencesIn, type Keyed, type Pairing} from './compare-table.ts';
import {readUpload} from './readings.ts';

const CHUNK_ROWS = 300;
const EXAMPLES = 50;

/** A row of the file to write: to a record, or as a new one. */
type Write = {row: string[]; recordId?: string};

/** `provide` supplies the column for a header that the sheet lacks. */
async function compare(
  scope: ServerScope,
  {sheetId, uploadId, options, keyColumnId, addColumns}: ReimportArgs,
  provide?: (name: string, like: Column) => Promise<Column>,
): Promise<{pairing: Pairing; comparison: Comparison; newColumns: string[]}> {
  const table = await readUpload(scope.sql, {workspaceId: scope.actor.workspaceId, uploadId}, options);
  const existing = await getColumns(scope, sheetId);
  const {name: keyName} = await getColumn(scope, sheetId, keyColumnId);
  // A header in another case stands for a column only if no header names that column exactly.
  const unclaimed = existing.filter(({name}) => !table.columns.includes(name));
  const columns = table.columns.map(header => {
    const column = existing.find(({name}) => name === header) ?? columnNamed(unclaimed, header);
    if (column && unclaimed.includes(column)) unclaimed.splice(unclaimed.indexOf(column), 1);
    return column;
  });
  const keyColumn = columns.find(column => column?.id === keyColumnId);
  if (!keyColumn) throw new Refusal('invalid', `The file has no column called “${keyName}” to use as the key.`);
  const newColumns = table.columns.filter((_, index) => !columns[index]);
  for (const [index, header] of table.columns.entries())
    if (addColumns) columns[index] ??= await provide?.(header, keyColumn);

  const records = await scope.sql<Keyed[]>`
    select id, cells, sources, archived_at is not null as archived from records where sheet_id = ${sheetId} order by position`;
  const pairing = {columns, keyColumn};
  return {pairing, newColumns, comparison: compareTable(table.rows, records, pairing)};
}

export async function describeReimport(scope: ServerScope, args: ReimportArgs): Promise<ReimportPreview> {
  await getSheet(scope, args.sheetId);
  const {comparison, newColumns} = await compare(scope, args, async (name, like) => ({
    ...like,
    id: `new ${name}`,
    name,
  }));
  const group = (examples: ReimportExample[], rows = examples.length) => ({
    rows,
    examples: examples.slice(0, EXAMPLES),
  });
  function differing(decided: boolean): ReturnType<typeof group> {
    const rows = comparison.paired.filter(({differences}) => differences.some(each => each.decided === decided));
    const examples = rows
      .slice(0, EXAMPLES)
      .flatMap(({key, differences}) =>
        differences
          .filter(each => each.decided === decided)
          .map(({column, before, after}) => ({key, column: column.name, before, after})),
      );
    return group(examples, rows.length);
  }
  return {
    groups: {
      new: group(comparison.added.map(({key}) => ({key}))),
      changed: differing(false),
      conflicting: differing(true),
      missing: group(comparison.missing),
      skipped: group(comparison.skipped),
    },
    unchanged: comparison.paired.filter(({differences}) => differences.length === 0).length,
    newColumns,
  };
}

const writesOf = ({paired, added}: Comparison, overwrite: boolean): Write[] => [
  ...paired.filter(({differences}) => differences.some(({decided}) => overwrite || !decided)),
  ...added,
];

/** Each record is compared again under its lock, so a value that somebody decided a moment ago still wins. */
async function write(
  scope: ServerScope,
  {sheetId, overwrite}: ReimportArgs,
  pairing: Pairing,
  writes: Write[],
): Promise<void> {
  const ids = writes.flatMap(({recordId}) => recordId ?? []);
  await scope.lock('records', ids);
  const records = await loadRecords(scope, ids);
  for (const {row, recordId} of writes) {
    const record = records.get(recordId ?? '');
    if (!record) continue;
    const differences = differencesIn(record, row, pairing).filter(({decided}) => overwrite || !decided);
    await writeCells(
      scope,
      record,
      differences.map(({column, after}) => [column.id, {text: after, source: null}]),
    );
  }
  const cellsOf = (row: string[]) =>
    Object.fromEntries(pairing.columns.flatMap((column, index) => (column ? [[column.id, row[index] ?? '']] : [])));
  await createRecords(
    scope,
    sheetId,
    writes.flatMap(({row, recordId}) => (recordId ? [] : [cellsOf(row)])),
  );
}

/** Writes the first chunk at once. A job writes any more, under the same event, while the sheet shows progress. */
export async function startReimport(scope: ServerScope, args: ReimportArgs): Promise<{rows: number}> {
  const {sheetId} = args;
  await openSheet(scope, sheetId);
  const {pairing, comparison} = await compare(scope, args, async name => {
    await lockSheet(scope, sheetId);
    const column = await createColumn(scope, sheetId, {name, type: 'text'});
    journalCreation(scope, 'columns', column.id);
    return column;
  });
  const writes = writesOf(comparison, args.overwrite);
  await write(scope, args, pairing, writes.slice(0, CHUNK_ROWS));
  if (writes.length > CHUNK_ROWS) {
    await scope.tx.mutate.sheets.update({
      id: sheetId,
      status: 'importing',
      importTotal: writes.length,
      importDone: CHUNK_ROWS,
    });
    await enqueue(
      scope.sql,
      finishReimport,
      {args, actor: scope.actor, eventId: scope.eventId},
      {priority: PRIORITY.click},
    );
  }
  const added = comparison.added.length;
  scope.journal.summary = `re-imported a file: ${added} new and ${writes.length - added} changed records`;
  return {rows: writes.length};
}

export const finishReimport = defineTask<{args: ReimportArgs; actor: Actor; eventId: string}>({
  name: 'finish-reimport',
  attempts: 4,
  insists: true,
  async run({args, actor, eventId}, {services, signal, isLast}) {
    const {sql} = services;
    try {
      // Rows that have been written no longer differ, so a repeat after a crash takes up where the last stopped.
      const {pairing, comparison} = await inTransaction(services, work => compare(scopeFor(work, actor), args));
      const writes = writesOf(comparison, args.overwrite);
      for (let start = 0; start < writes.length; start += CHUNK_ROWS) {
        signal.throwIfAborted();
        const chunk = writes.slice(start, start + CHUNK_ROWS);
        await inTransaction(services, async work => {
          const scope = scopeFor(work, actor);
          await write(scope, args, pairing, chunk);
          await deriveFromWrites(scope);
          await storeChanges(work.sql, eventId, scope.journal.changes);
          await work.sql`update sheets set import_done = import_done + ${chunk.length} where id = ${args.sheetId}`;
        });
        await awaitReplication(sql);
      }
    } catch (error) {
      if (!(error instanceof Refusal) && !isLast) throw error;
      const text = `A re-import stopped part of the way. ${error instanceof Error ? error.message : ''} Undo takes back what it wrote.`;
      if (actor.userId) await notify(sql, {...actor, userId: actor.userId, text, link: `/sheets/${args.sheetId}`});
    }
    await sql`update sheets set status = 'ready' where id = ${args.sheetId}`;
  },
});
