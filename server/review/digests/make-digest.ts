import type {Mailbox} from '../../../zero-schema/core/mail/mail.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {DigestPreview, Draft} from '../../../zero-schema/review/digests/digest.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {jsonb, timestamp} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {markOf, refuseUnseen} from '../../core/verbs/seen.ts';
import {writeHtml} from '../documents/write-html.ts';
import {digestDocument} from './digest-document.ts';
import {type Selection, selectEntries} from './select-entries.ts';

function titleOf({title, timeZone}: Draft, {viewName, sheetName}: Selection, now: number): string {
  const month = new Date(now).toLocaleDateString('en-GB', {month: 'long', year: 'numeric', timeZone});
  return title || `${viewName ?? sheetName}: what’s new, ${month}`;
}

export async function previewOf(scope: ServerScope, draft: Draft): Promise<DigestPreview> {
  const selection = await selectEntries(scope, draft);
  const {entries, unchecked, waiting} = selection;
  const title = titleOf(draft, selection, scope.now);
  const html = writeHtml(digestDocument({...draft, title, createdAt: scope.now}, entries));
  const organisations = new Set(entries.map(({recordId}) => recordId)).size;
  const lastRecipients = await scope.sql<Mailbox[]>`
    select distinct on (lower(email)) name, email from deliveries where email is not null and about_id = (
      select id from digests d where sheet_id = ${draft.sheetId} and audience = ${selection.audience}
        and exists (select from deliveries where about_id = d.id and email is not null)
      order by created_at desc limit 1)`;
  return {
    title,
    html,
    entries: entries.length,
    organisations,
    unchecked,
    waiting,
    lastRecipients: [...lastRecipients],
    seen: markOf(entries),
  };
}

export async function makeDigest(
  scope: ServerScope,
  {seen, ...draft}: Draft & {seen?: string},
): Promise<{digestId: string}> {
  const {sql, actor, now, journal} = scope;
  // Two people who press at once must not both tell the same findings.
  await scope.lock('sheets', [draft.sheetId]);
  await openSheet(scope, draft.sheetId);
  const selection = await selectEntries(scope, draft);
  const {audience, viewName, entries} = selection;
  refuseUnseen(seen, markOf(entries), `hold ${counted(entries.length, 'update')}`);
  if (entries.length === 0)
    throw new Refusal('conflict', 'There is nothing to put in a digest. Accept some stories or changes first.');
  const [digestId, title] = [scope.newId(), titleOf(draft, selection, now)];
  await sql`
    insert into digests (id, workspace_id, sheet_id, audience, view_name, title, introduction, time_zone, created_by, created_at)
    values (${digestId}, ${actor.workspaceId}, ${draft.sheetId}, ${audience}, ${viewName}, ${title}, ${draft.introduction},
      ${draft.timeZone}, ${actor.userId}, ${timestamp(sql, now)})`;
  await sql`
    insert into digest_entries (digest_id, position, finding_id, record_id, organisation, entry)
    select ${digestId}, position, e->'entry'->>'id', e->>'recordId', e->>'organisation', e->'entry'
    from jsonb_array_elements(${jsonb(sql, entries)}) with ordinality as listed (e, position)`;
  journal.summary = `made the digest “${title}”`;
  return {digestId};
}
