import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, journalCreation} from '../../../zero-schema/core/verbs/rows.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {applyCleaning} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import {positionBefore} from '../../../zero-schema/sheets/editing/column-rules.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {createColumn} from '../../../zero-schema/sheets/records/create-column.ts';
import {getColumns, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {loadRecords} from '../../../zero-schema/sheets/records/record-batch.ts';
import {typeManyCells} from '../../../zero-schema/sheets/records/type-cells.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {startLongWrite} from '../history/long-write.ts';
import type {LongWrite} from '../history/long-write-kind.ts';
import {type CleaningRequest, type CleaningStep, checkNewColumns, emptyPreview, planCleaning} from './plan-cleaning.ts';
import {type Recipe, recipeOf} from './recipe.ts';

/** `writes` are the ids of the columns that are written. New ones are made with the first chunk. */
type Args = CleaningRequest & {seen?: string; writes: string[]};

/** They stand to the right of the last column that they are made from. */
async function addColumns(scope: ServerScope, {sheetId, writes}: Args, {reads, adds}: Recipe): Promise<void> {
  if (adds.length === 0 || (await findRow(scope, 'columns', writes[0] ?? ''))) return;
  await scope.lock('sheets', [sheetId]);
  const existing = await getColumns(scope, sheetId);
  checkNewColumns(existing, adds);
  const next = existing[existing.findLastIndex(({id}) => reads.includes(id)) + 1];
  for (const [at, name] of adds.entries()) {
    const position = positionBefore(await getColumns(scope, sheetId), next);
    const column = await createColumn({...scope, newId: () => writes[at] ?? ''}, sheetId, {
      name,
      type: 'text',
      position,
    });
    journalCreation(scope, 'columns', column.id);
  }
}

async function* planSteps(scope: ServerScope, args: Args, preview = emptyPreview()): AsyncGenerator<CleaningStep[]> {
  yield* planCleaning(scope, args, preview);
  if (args.seen && args.seen !== preview.seen)
    throw new Refusal('conflict', 'These cells have changed since the preview. Look at it again.');
  if (preview.changedRows === 0) throw new Refusal('conflict', 'That would change no cell.');
}

export const longCleaning: LongWrite<Args, CleaningStep> = {
  name: 'clean',
  label: () => 'Cleaning',
  chunkSize: 300,
  plan: planSteps,
  async write(scope, steps, args) {
    const ids = steps.map(({id}) => id);
    await scope.lock('records', ids);
    await openSheet(scope, args.sheetId);
    await addColumns(scope, args, recipeOf(args.cleaning));
    const records = await loadRecords(scope, ids);
    const edits = steps.flatMap(({id, cells}) => {
      const record = records.get(id);
      if (!record || record.archivedAt !== null) return [];
      const untouched = cells.filter(([at, before]) => cellText(record, args.writes[at]) === before);
      return {record, texts: untouched.map(([at, , after]) => [args.writes[at] ?? '', after] as const)};
    });
    return cellsIn(steps) - (await typeManyCells(scope, edits, {isCleaning: true}));
  },
};

const cellsIn = (steps: readonly CleaningStep[]): number => steps.reduce((sum, {cells}) => sum + cells.length, 0);

export const applyHandler = implement(applyCleaning, async (scope, args) => {
  const {reads, adds, summary} = recipeOf(args.cleaning);
  const writes = adds.length > 0 ? adds.map(() => scope.newId()) : reads;
  const preview = emptyPreview();
  const steps = planSteps(scope, {...args, writes}, preview);
  const {total, finished} = await startLongWrite(scope, longCleaning, {...args, writes}, {steps});
  const names = (await getColumns(scope, args.sheetId)).flatMap(({id, name}) => (reads.includes(id) ? name : []));
  const listed = names.length > 3 ? counted(names.length, 'column') : new Intl.ListFormat('en-GB').format(names);
  scope.journal.summary = `${summary(listed)}, in ${counted(total, 'row')}`;
  return {rows: total, cells: preview.changes.cells, finished};
});
