import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow, patchRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {answersOf} from '../../enrich/prompts/answers.ts';
import {attachOutput} from '../../enrich/prompts/outputs.ts';
import {type Finding, type SheetRecord, zql} from '../../schema.ts';
import {type Cell, cellText, isMissing} from '../../sheets/records/cell.ts';
import {writeCells} from '../../sheets/records/write-cell.ts';
import {type Decision, decide} from '../triage/decide.ts';
import type {OpenItem} from '../triage/open.ts';
import {acceptedOver, beforeAccepting} from '../triage/settle.ts';

/** What to do where a cell holds something else: refuse the whole, replace it, or keep it and fill the others. */
export const WHEN_FILLED = ['refuse', 'replace', 'keep'] as const;
export type WhenFilled = (typeof WHEN_FILLED)[number];

/** Whether writing an answer would take away somebody's value or their "no data" mark. */
export const displaces = (record: SheetRecord, columnId: string, text: string, itemId: string): boolean =>
  !isMissing(record, columnId) && cellText(record, columnId) !== text && record.sources[columnId]?.itemId !== itemId;

/** A decision holds one cell. The further outputs of a response are known by their source, and go when it does. */
function withdrawAnswers(scope: Scope, record: SheetRecord, itemId: string, except: string[]): Promise<SheetRecord> {
  const own = Object.keys(record.sources).filter(id => record.sources[id]?.itemId === itemId && !except.includes(id));
  return writeCells(
    scope,
    record,
    own.map(columnId => [columnId, beforeAccepting(record, columnId)]),
  );
}

/** Takes an accepted response's answers out of their cells, or simply changes the decision on another. */
export async function decideResponse(scope: Scope, {record, finding}: OpenItem, decision: Decision): Promise<void> {
  await withdrawAnswers(scope, await decide(scope, record, finding, decision), finding.itemId, []);
}

/** The other responses to the same prompt on the same record. At most one of them all is accepted. */
export const rivalsOf = ({tx}: Scope, {id, recordId, packKey}: Finding): Promise<Finding[]> =>
  tx.run(zql.findings.where('recordId', recordId).where('packKey', packKey).where('id', '!=', id));

/** Writes a response's answers into their columns. False when there was no cell for it to fill. */
export async function acceptAnswers(
  scope: Scope,
  open: OpenItem,
  whenFilled: WhenFilled,
  responseId = open.finding.fireId,
): Promise<boolean> {
  const {item, finding, pack} = open;
  let {record} = open;
  const response = await getRow(scope, 'responses', responseId, 'response');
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
  const [first] = writes;
  if (!first) return false;

  const origin = {itemId: item.id, fireId: responseId, connector: item.connector};
  const rivals = (await rivalsOf(scope, finding)).filter(({state}) => state === 'pending' || state === 'canonical');
  const outdone = {state: 'discarded', reason: 'Another response was accepted.'} as const;
  const wasRivals = (columnId: string): boolean =>
    rivals.some(({itemId}) => itemId === record.sources[columnId]?.itemId);
  const cells = writes
    .filter(({columnId, text}) => cellText(record, columnId) !== text || wasRivals(columnId))
    .map(({columnId, text}): [string, Cell] => [
      columnId,
      {text, source: acceptedOver(scope, record, columnId, origin)},
    ]);
  // What a rival filled and this one leaves alone stays in its cell, so the rival's decision changes by itself.
  const stamp = {decidedBy: scope.actor.userId, decidedAt: scope.now, eventId: scope.eventId};
  const wasThere = !cells.some(([id]) => id === first.columnId) && record.sources[first.columnId]?.itemId !== item.id;
  record = await writeCells(scope, record, cells);
  record = await withdrawAnswers(
    scope,
    record,
    item.id,
    writes.map(({columnId}) => columnId),
  );
  for (const rival of rivals) {
    await patchRow(scope, 'findings', rival, {...outdone, columnId: null, value: null, deferredAt: null, ...stamp});
  }
  const accepted = {
    state: 'canonical',
    columnId: first.columnId,
    value: first.text,
    reason: null,
    bucket: null,
  } as const;
  await patchRow(scope, 'findings', finding, {...accepted, wasThere, deferredAt: null, ...stamp});
  if (response.flag !== 'partial' && response.flag !== 'good')
    await patchRow(scope, 'responses', response, {flag: 'good'});
  return true;
}
