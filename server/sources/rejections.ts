import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import type {SourceDecision} from '../../zero-schema/sources/model.ts';
import type {Sql} from '../core/database/sql.ts';

/** A sentence for each address rejected in any of a workspace's pools, by its key. Deleted sources count too. */
export async function rejectionFlags(sql: Sql, workspaceId: string): Promise<Map<string, string>> {
  const rows = await sql<{decision: SourceDecision; pool: string}[]>`
    select decision, sheets.name as pool from sources join sheets on sheets.id = sheet_id
    where sources.workspace_id = ${workspaceId} and decision->>'status' = 'rejected' order by decision->'at'`;
  return new Map(
    rows.map(({decision: {url, note}, pool}) => [urlKey(url), `Rejected in “${pool}”${note ? `: ${note}` : '.'}`]),
  );
}
