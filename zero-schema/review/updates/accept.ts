import {Refusal} from '../../core/verbs/refusal.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {evidenceOf} from '../../enrich/evidence/evidence.ts';
import type {Item} from '../../schema.ts';
import {readCell} from '../../sheets/records/cell.ts';
import {getColumn} from '../../sheets/records/lookups.ts';
import {writeCells} from '../../sheets/records/write-cell.ts';
import {decide, decideAll} from '../triage/decide.ts';
import {holdersOf} from '../triage/holders.ts';
import {bucketOf} from '../triage/items.ts';
import type {OpenItem} from '../triage/open.ts';
import type {FactChange} from './update.ts';

const factOf = ({details}: Item): FactChange | undefined => details.fact as FactChange | undefined;

/** A fact's new value takes the old one's place. Any other change has nothing to write, and is kept. */
export async function acceptChange(scope: Scope, {item, finding, record}: OpenItem): Promise<void> {
  const fact = factOf(item);
  if (!fact?.after) return void (await decide(scope, record, finding, {state: 'context', bucket: bucketOf(item)}));
  if (finding.state === 'canonical') return;
  const {id: columnId, name} = await getColumn(scope, record.sheetId, fact.columnId);
  const old = readCell(record, columnId);
  if (old.text !== fact.before) {
    throw new Refusal('conflict', `${name} has been changed since this was found, and now says “${old.text}”.`);
  }
  const outdated = await holdersOf(scope, record.id, columnId);
  const evidence = evidenceOf(item);
  const origin = {itemId: item.id, fireId: item.fireId, connector: item.connector, ...(evidence && {evidence})};
  const settled = await decideAll(scope, record, [
    [finding, {state: 'canonical', columnId, value: fact.after, origin}],
    ...outdated.map(holder => [holder, {state: 'discarded', reason: 'It has changed at its source'}] as const),
  ]);
  // Withdrawing the change brings back the value before it, even one that had been accepted.
  const {text, source} = readCell(settled, columnId);
  const {replaced: _older, ...oldSource} = old.source ?? {};
  const replaced = {text: old.text, source: old.source && (oldSource as typeof old.source)};
  if (source) await writeCells(scope, settled, [[columnId, {text, source: {...source, replaced}}]]);
}
