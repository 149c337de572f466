import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {type Finding, type Run, zql} from '../../../zero-schema/schema.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Work} from '../../core/database/transaction.ts';

type Source = Pick<Work, 'sql' | 'tx'>;

/** `earlier` is the decision that stood when the run found it. `isRemoved`: accepted then, and out of its cell now. */
export type RunItem = Entry & {earlier: TriageState | null; isRemoved: boolean};

type Frozen = Partial<Finding> & Pick<Finding, 'id' | 'itemId'>;

const frozenIn = (sql: Source['sql'], runId: string): Promise<Frozen[]> => sql<Frozen[]>`
  select finding_id as id, item_id as "itemId", state, decided_by as "decidedBy", event_id as "eventId",
    round(extract(epoch from decided_at) * 1000)::float8 as "decidedAt", column_id as "columnId", value, reason, note,
    bucket, round(extract(epoch from deferred_at) * 1000)::float8 as "deferredAt", was_there as "wasThere"
  from final_decisions where run_id = ${runId}`;

/**
 * `raw` is what a run found, copies included, under the items' own ids. Its decisions are those of now or, once it is
 * finalized, of then. `decided` is what they were made on: for a finalized run, every finding that was signed off.
 */
export async function runItems({sql, tx}: Source, run: Run): Promise<{raw: RunItem[]; decided: RunItem[]}> {
  const sightings = await sql<{ids: string[]; decided: Record<string, TriageState>}[]>`
    select item_ids as ids, decided from sightings where run_id = ${run.id}`;
  const seen = new Set(sightings.flatMap(({ids}) => ids));
  const earlier = new Map(sightings.flatMap(({decided}) => Object.entries(decided)));
  const frozen = run.finalizedAt === null ? [] : await frozenIn(sql, run.id);
  const byItem = new Map(frozen.map(each => [each.itemId, each]));
  const byFinding = new Map(frozen.map(each => [each.id, each]));
  const items = await tx.run(zql.items.where('id', 'IN', [...seen, ...byItem.keys()]).related('finding'));
  const all = items.flatMap(({finding: now, ...item}): RunItem[] => {
    if (!now) return [];
    const finding = {...now, ...(byItem.get(item.id) ?? byFinding.get(now.id))};
    const isRemoved = finding.state === 'canonical' && now.state !== 'canonical';
    return [{...item, finding, earlier: earlier.get(item.id) ?? null, isRemoved}];
  });
  const raw = all.filter(({id}) => seen.has(id));
  return {raw, decided: run.finalizedAt === null ? originals(raw) : all.filter(({id}) => byItem.has(id))};
}

/** One item a finding. A copy stands in for its story only where the run found nothing but copies. */
export function originals<Each extends Entry>(items: readonly Each[]): Each[] {
  const stories = Map.groupBy(items, ({findingId}) => findingId);
  return [...stories.values()].flatMap(same => {
    const own = same.filter(({copyOf}) => copyOf === null);
    return own.length > 0 ? own : same.slice(0, 1);
  });
}
