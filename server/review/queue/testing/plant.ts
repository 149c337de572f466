import {randomId} from '../../../../zero-schema/core/ids.ts';
import {BUILT_IN_PACKS} from '../../../../zero-schema/packs.ts';
import {jsonb, type Sql} from '../../../core/database/sql.ts';
import {refreshStates} from '../../../enrich/fires/cell-status.ts';

export type Planted = {title: string; url?: string; excerpt?: string; confidence?: number; details?: object};

/** Gives a record a new run with these items pending, as a fire would. Returns their ids in the same order. */
export async function plant(sql: Sql, recordId: string, found: Planted[], packKey = 'media-mentions') {
  const [runId, fireId] = [randomId(), randomId()];
  const items = found.map(item => {
    const id = randomId();
    return {id, url: `https://nowhere.example/${id}`, excerpt: '', confidence: 80, details: {}, ...item};
  });
  await sql`
    insert into runs (id, workspace_id, sheet_id, record_id, pack_key, number)
    select ${runId}, workspace_id, sheet_id, id, ${packKey},
      1 + (select count(*) from runs where record_id = ${recordId} and pack_key = ${packKey})
    from records where id = ${recordId}`;
  await sql`
    insert into fires (id, workspace_id, sheet_id, record_id, pack_key, run_id, step_id, connector, input, status)
    select ${fireId}, workspace_id, sheet_id, record_id, pack_key, id, 'searxng', 'searxng', '{}', 'found'
    from runs where id = ${runId}`;
  await sql`
    with added as (
      insert into items (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, step_id, connector,
        url, url_key, title, excerpt, confidence, reasons, details)
      select i.id, workspace_id, sheet_id, record_id, pack_key, run_id, f.id, step_id, connector,
        url, url, title, excerpt, confidence, '["names the organisation"]', details
      from fires f, jsonb_to_recordset(${jsonb(sql, items)})
        as i (id text, url text, title text, excerpt text, confidence integer, details jsonb)
      where f.id = ${fireId}
      returning id, workspace_id, sheet_id, record_id, pack_key, run_id
    )
    insert into triage (id, workspace_id, sheet_id, record_id, pack_key, run_id) select * from added`;
  for (const pack of BUILT_IN_PACKS) if (pack.key === packKey) await refreshStates(sql, pack, [recordId]);
  return items.map(({id}) => id);
}

/** Many football reports that score well, and a few wetland grants that score a little worse. */
export const footballAndGrants = (football: number, grants: number): Planted[] => [
  ...Array.from({length: football}, (_, n) => ({title: `Football match ${n + 1} ends level`, confidence: 90})),
  ...Array.from({length: grants}, (_, n) => ({title: `Wetland grant ${n + 1} awarded`, confidence: n === 0 ? 95 : 82})),
];
