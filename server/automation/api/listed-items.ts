import type {ListedItem} from '../../../zero-schema/automation/api/read-verbs.ts';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import {type Run, zql} from '../../../zero-schema/schema.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {runItems} from '../../review/triage/run-items.ts';

/** A run's items as `item.list` gives them, most confident first. */
export async function listedItems(scope: ServerScope, run: Run): Promise<ListedItem[]> {
  const {raw} = await runItems(scope, run);
  const ofPack = zql.runs.where('recordId', run.recordId).where('packKey', run.packKey);
  const before = await scope.tx.run(ofPack.where('number', '<', run.number).orderBy('number', 'desc'));
  const rows = await scope.sql<{id: string; seen: JsonObject}[]>`
    select id, seen_before as seen from items where run_id = ${run.id} and seen_before is not null`;
  const stored = new Map(rows.map(({id, seen}) => [id, seen]));
  const items = raw.map(({finding, earlier, isRemoved, ...item}): ListedItem => {
    const {decidedBy: by, decidedAt: at, columnId, value, bucket, reason} = finding;
    const runNumber = before.find(({createdAt}) => createdAt <= (at ?? 0))?.number ?? null;
    const seen = earlier && {itemId: finding.id, runNumber, state: earlier, by, at, columnId, value, bucket, reason};
    const flags = {isOpen: run.closedAt === null, seen: earlier !== null, released: isRemoved};
    const triage = item.copyOf ? undefined : {...finding, id: item.id, runId: run.id, ...flags};
    return {...item, runId: run.id, seenBefore: stored.get(item.id) ?? seen, triage};
  });
  return items.sort((a, b) => b.confidence - a.confidence || (a.id < b.id ? -1 : 1));
}
