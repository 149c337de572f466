import {randomId} from '../../../../zero-schema/core/ids.ts';
import {findingKey} from '../../../../zero-schema/core/links/finding-key.ts';
import {BUILT_IN_PACKS} from '../../../../zero-schema/packs.ts';
import type {Sql} from '../../../core/database/sql.ts';
import type {Work} from '../../../core/database/transaction.ts';
import {refreshStates} from '../../../enrich/fires/cell-status.ts';
import type {FireJob} from '../../../enrich/fires/hooks.ts';
import {type Found, storeItems} from '../../../enrich/items/store-items.ts';

export type Planted = {title: string; url?: string; excerpt?: string; confidence?: number; details?: object};

/** Gives a record a new run that found these items. Returns their findings' ids in the same order. */
export async function plant(
  sql: Sql,
  recordId: string,
  found: Planted[],
  packKey = 'media-mentions',
  website: string | null = null,
) {
  const [runId, fireId] = [randomId(), randomId()];
  const items = found.map(item => ({
    url: `https://nowhere.example/${randomId()}`,
    confidence: 80,
    reasons: ['names the organisation'],
    ...item,
  }));
  await sql`
    insert into runs (id, workspace_id, sheet_id, record_id, pack_key, number)
    select ${runId}, workspace_id, sheet_id, id, ${packKey},
      1 + (select count(*) from runs where record_id = ${recordId} and pack_key = ${packKey})
    from records where id = ${recordId}`;
  await sql`
    insert into fires (id, workspace_id, sheet_id, record_id, pack_key, run_id, step_id, connector, input, status)
    select ${fireId}, workspace_id, sheet_id, record_id, pack_key, id, 'searxng', 'searxng', '{}', 'found'
    from runs where id = ${runId}`;
  const [{workspaceId, sheetId}] = await sql`
    select workspace_id as "workspaceId", sheet_id as "sheetId" from records where id = ${recordId}`;
  const input = {name: '', website, params: website ? {site: website} : {}};
  const fire = {
    id: fireId,
    workspaceId,
    sheetId,
    recordId,
    packKey,
    runId,
    stepId: 'searxng',
    connector: 'searxng',
    input,
  };
  // Its titles are alike, and are not meant as copies.
  const job = {fire, pack: {shape: 'list', want: 'links'}} as unknown as FireJob;
  await storeItems({sql} as Work, job, items as Found[]);
  const findings = await sql`select id, key from findings where record_id = ${recordId} and pack_key = ${packKey}`;
  const ids = new Map(findings.map(({id, key}) => [key, id as string]));
  for (const pack of BUILT_IN_PACKS) if (pack.key === packKey) await refreshStates(sql, pack, [recordId]);
  return items.map(item => ids.get(findingKey(item)) ?? '');
}

/** Many football reports that score well, and a few wetland grants that score a little worse. */
export const footballAndGrants = (football: number, grants: number): Planted[] => [
  ...Array.from({length: football}, (_, n) => ({title: `Football match ${n + 1} ends level`, confidence: 90})),
  ...Array.from({length: grants}, (_, n) => ({title: `Wetland grant ${n + 1} awarded`, confidence: n === 0 ? 95 : 82})),
];
