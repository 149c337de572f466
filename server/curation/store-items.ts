import type {FoundItem} from '../../connectors/connector.ts';
import {randomId} from '../../zero-schema/ids.ts';
import {urlKey} from '../../zero-schema/links/url-key.ts';
import {jsonb} from '../database/sql.ts';
import type {Work} from '../database/transaction.ts';
import type {FireJob} from '../fires/hooks.ts';

/** Adds what a fire found to its run, pending, and returns lines for the receipt. A link is listed once a run. */
export async function storeItems({sql}: Work, {fire}: FireJob, found: readonly FoundItem[]): Promise<string[]> {
  if (found.length === 0) return [];
  const listed = await sql<{key: string}[]>`select url_key as key from items where run_id = ${fire.runId}`;
  const seen = new Set(listed.map(({key}) => key));
  const fresh = found
    .filter(({url}) => url === '' || (!seen.has(urlKey(url)) && seen.add(urlKey(url))))
    .map(item => ({...item, id: randomId(), key: urlKey(item.url), confidence: Math.round(item.confidence ?? 0)}));
  await sql`
    with added as (
      insert into items (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, step_id, connector,
        url, url_key, title, excerpt, publisher, published_at, confidence, reasons, details)
      select i.id, ${fire.workspaceId}, ${fire.sheetId}, ${fire.recordId}, ${fire.packKey}, ${fire.runId}, ${fire.id},
        ${fire.stepId}, ${fire.connector}, url, key, title, coalesce(excerpt, ''), publisher, "publishedAt",
        confidence, coalesce(reasons, '[]'), coalesce(details, '{}')
      from jsonb_to_recordset(${jsonb(sql, fresh)}) as i (id text, url text, key text, title text, excerpt text,
        publisher text, "publishedAt" timestamptz, confidence integer, reasons jsonb, details jsonb)
      returning id, workspace_id, sheet_id, record_id, pack_key, run_id
    )
    insert into triage (id, workspace_id, sheet_id, record_id, pack_key, run_id) select * from added`;
  const repeats = found.length - fresh.length;
  return repeats > 0 ? [`${repeats} of ${found.length} already listed for this record, and not added again`] : [];
}
