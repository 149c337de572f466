import type {RankerLabel} from '../../../zero-schema/review/ranker/ranker.ts';
import {accept, discard, keepContext} from '../../../zero-schema/review/triage/verbs.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';

export type Decided = {
  id: string;
  decision: RankerLabel;
  /** False when it was one of many in a bulk action, and so was not read. */
  wasRead: boolean;
};

const ONE_AT_A_TIME = [accept.name, keepContext.name, discard.name];

/** What people, not rules, have decided on a sheet: those that were read first, and newest first. */
export function decidedItems(sql: Sql, sheetId: string, bundle: Bundle, limit: number): Promise<Decided[]> {
  return sql<Decided[]>`
    select t.id, case t.state when 'discarded' then 'discard' else 'keep' end as decision,
      e.verb = any(${ONE_AT_A_TIME}::text[]) as "wasRead"
    from findings t join events e on e.id = t.event_id
    where t.sheet_id = ${sheetId} and t.pack_key = any(${bundle.packs.map(({key}) => key)}::text[])
      and t.state in ('canonical', 'context', 'discarded') and e.rule is null
    order by "wasRead" desc, t.decided_at desc, t.id limit ${limit}`;
}
