import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Digest} from '../../../zero-schema/review/digests/digest.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Document} from '../documents/document.ts';
import {inMs} from '../updates/list-updates.ts';
import {digestDocument} from './digest-document.ts';
import type {DigestEntry} from './select-entries.ts';

type Reading = {sql: Sql; actor: {workspaceId: string}};

/** Newest first. Of a recipient's deliveries, one that arrived counts, and otherwise the latest. */
export async function findDigests({sql, actor}: Reading, by: 'id' | 'sheet_id', id: string): Promise<Digest[]> {
  const digests = await sql<Digest[]>`
    select id, sheet_id as "sheetId", view_name as "viewName", title, introduction, time_zone as "timeZone",
      created_by as "createdBy", ${inMs(sql, sql`created_at`)} as "createdAt", sent, troubled,
      (select count(*)::int from digest_entries where digest_id = d.id) as entries
    from digests d cross join lateral (
      select count(*) filter (where status = 'sent')::int as sent,
        count(*) filter (where status in ('failed', 'unsure'))::int as troubled
      from (
        select distinct on (lower(email)) status from deliveries where about_id = d.id
        order by lower(email), status = 'sent' desc, turn desc
      ) latest
    ) outcomes
    where workspace_id = ${actor.workspaceId} and ${sql(by)} = ${id} order by created_at desc`;
  return [...digests];
}

export async function getDigest(scope: Reading, id: string): Promise<Digest> {
  const [digest] = await findDigests(scope, 'id', id);
  if (!digest) throw new Refusal('not-found', 'There is no such digest.');
  return digest;
}

/** Whoever sends or deletes a digest waits for anybody else who does. */
export async function lockDigest(scope: Reading, id: string): Promise<Digest> {
  await scope.sql`select from digests where id = ${id} and workspace_id = ${scope.actor.workspaceId} for update`;
  return getDigest(scope, id);
}

export async function documentOf(sql: Sql, digest: Digest): Promise<Document> {
  const entries = await sql<DigestEntry[]>`
    select record_id as "recordId", organisation, entry from digest_entries where digest_id = ${digest.id} order by position`;
  return digestDocument(digest, entries);
}
