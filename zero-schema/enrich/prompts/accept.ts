import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow, patchRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
// biome-ignore lint/plugin: an exception to the areas, until decisions belong to findings
import {type Decision, decide, decideAll, type OpenItem, releaseWithdrawn} from '../../review/triage/decide.ts';
import {type SheetRecord, zql} from '../../schema.ts';
import {type Cell, cellText, isMissing} from '../../sheets/records/cell.ts';
import {sourceOf, writeCells} from '../../sheets/records/write-cell.ts';
import {answersOf} from './answers.ts';
import {attachOutput} from './outputs.ts';

/** What to do where a cell holds something else: refuse the whole, replace it, or keep it and fill the others. */
export const WHEN_FILLED = ['refuse', 'replace', 'keep'] as const;
export type WhenFilled = (typeof WHEN_FILLED)[number];

/** Whether writing an answer would take away somebody's value or their "no data" mark. */
export const displaces = (record: SheetRecord, columnId: string, text: string, itemId: string): boolean =>
  !isMissing(record, columnId) && cellText(record, columnId) !== text && record.sources[columnId]?.itemId !== itemId;

/** A decision holds one cell. The further outputs of a response are known by their source, and go when it does. */
export function withdrawAnswers(
  scope: Scope,
  record: SheetRecord,
  itemId: string,
  except: string[],
): Promise<SheetRecord> {
  const own = Object.keys(record.sources).filter(id => record.sources[id]?.itemId === itemId && !except.includes(id));
  return writeCells(
    scope,
    record,
    own.map(columnId => [columnId, {text: '', source: null}]),
  );
}

/** Takes an accepted response's answers out of their cells, or simply changes the decision on another. */
export async function decideResponse(scope: Scope, {record, triage}: OpenItem, decision: Decision): Promise<void> {
  await withdrawAnswers(scope, await decide(scope, record, triage, decision), triage.id, []);
}

/** Writes a response's answers into their columns. False when there was no cell for it to fill. */
export async function acceptAnswers(scope: Scope, open: OpenItem, whenFilled: WhenFilled): Promise<boolean> {
  const {item, triage, pack} = open;
  let {record} = open;
  const response = await getRow(scope, 'responses', item.fireId, 'response');
  const {outputs = [], answers = {}} = answersOf(item, response.edits) ?? {};
  const writes: {columnId: string; text: string}[] = [];
  for (const output of outputs) {
    const text = answers[output.name];
    if (!text) continue;
    const column = await attachOutput(scope, record.sheetId, pack, output);
    const inTheWay = displaces(record, column.id, text, item.id);
    if (inTheWay && whenFilled === 'refuse') {
      const held = cellText(record, column.id).slice(0, 80).toWellFormed();
      const what = held ? `already holds “${held}”` : 'is marked as having no data';
      throw new Refusal('occupied', `${column.name} ${what}. Replace it if this answer is better.`);
    }
    if (!inTheWay || whenFilled === 'replace') writes.push({columnId: column.id, text});
  }
  const [first, ...further] = writes;
  if (!first) return false;

  const origin = {itemId: item.id, fireId: item.fireId, connector: item.connector};
  const rivals = await scope.tx.run(zql.triage.where('runId', triage.runId).where('state', 'pending'));
  record = await decideAll(scope, record, [
    [triage, {state: 'canonical', columnId: first.columnId, value: first.text, origin}],
    ...rivals
      .filter(({id}) => id !== item.id)
      .map(rival => [rival, {state: 'discarded', reason: 'Another response was accepted.'}] as const),
  ]);
  const source = {...sourceOf(scope, 'accepted'), ...origin};
  const changed = further.filter(({columnId, text}) => cellText(record, columnId) !== text);
  record = await writeCells(
    scope,
    record,
    changed.map(({columnId, text}): [string, Cell] => [columnId, {text, source}]),
  );
  const columnIds = writes.map(({columnId}) => columnId);
  record = await withdrawAnswers(scope, record, item.id, columnIds);
  for (const columnId of columnIds) await releaseWithdrawn(scope, record, columnId);
  if (response.flag !== 'partial' && response.flag !== 'good')
    await patchRow(scope, 'responses', response, {flag: 'good'});
  return true;
}
