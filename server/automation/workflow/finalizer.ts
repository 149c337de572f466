import {mkdir, rename, writeFile} from 'node:fs/promises';
import {join} from 'node:path';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {notify} from '../../core/accounts/notices.ts';
import {timestamp} from '../../core/database/sql.ts';
import {defineTask} from '../../core/jobs/task.ts';
import {asSlackText, postToWebhook} from '../../review/digests/webhook.ts';
import {exportSheet} from '../../sheets/export/export-sheet.ts';
import type {Outline} from './look.ts';
import {act, type Conclusion, look, type Turn, within} from './turn.ts';

export const sendWebhook = defineTask<{sheetId: string; text: string}>({
  name: 'workflow_webhook',
  async run({sheetId, text}, attempt) {
    const {sql} = attempt.services;
    const reply = await postToWebhook(attempt, sheetId, asSlackText(text));
    if (!reply || (reply.ok && reply.status < 300)) return;
    const problem = `A workflow’s webhook did not take its message (${reply.ok ? reply.status : reply.cause}).`;
    if (!attempt.isLast) throw new Error(problem);
    const owners = await sql<{userId: string; workspaceId: string}[]>`
      select m.id as "userId", m.workspace_id as "workspaceId" from members m join sheets s using (workspace_id) where s.id = ${sheetId} and m.role = 'owner'`;
    for (const owner of owners)
      await notify(sql, {...owner, text: problem, link: `/sheets/${sheetId}/workflow#settings`});
  },
});

async function backUp(turn: Turn, {sheet}: Outline): Promise<string> {
  const {
    services: {db, sql},
    now,
  } = turn;
  const latest = await db.run(zql.versions.where('sheetId', sheet.id).orderBy('number', 'desc').one());
  const since = await sql`
    select from events e where sheet_id = ${sheet.id} and created_at > ${timestamp(sql, latest?.createdAt ?? 0)}
      and exists (select from changes where event_id = e.id and target in ('cell', 'records', 'columns')) limit 1`;
  if (latest && since.length === 0) return `Version ${latest.number} is still a full backup.`;
  const name = `Backup ${(latest?.number ?? 0) + 1}, ${new Date(now).toISOString().slice(0, 10)}`;
  const {number} = (await act(turn, 'backup', {verb: 'version.promote', args: {sheetId: sheet.id, name}})) as {
    number: number;
  };
  return `Backed up as version ${number}.`;
}

async function publish({services, actor, now}: Turn, {sheet, workflow}: Outline): Promise<string> {
  const name = workflow.settings.publish;
  if (!name) return '';
  const saved = await services.db.run(
    zql.exportProfiles.where('sheetId', sheet.id).where('name', name).where('archivedAt', 'IS', null).one(),
  );
  if (!saved) throw new Refusal('not-found', `There is no saved export called “${name}” to publish.`);
  const {fileName, chunks} = await exportSheet(services, actor, sheet.id, {
    ...saved.definition,
    profileId: saved.id,
  });
  const folder = join('published', sheet.id);
  // A file of changes must not replace the one before it, which may not have been collected.
  const file = join(
    folder,
    saved.definition.changedOnly || saved.definition.changedCells ? `${now}-${fileName}` : fileName,
  );
  const path = join(services.settings.WINNOW_DATA_DIR, file);
  await mkdir(join(services.settings.WINNOW_DATA_DIR, folder), {recursive: true});
  await writeFile(`${path}.part`, chunks);
  await rename(`${path}.part`, path);
  return `Published ${file}.`;
}

/** Tells editors and owners of what the workflow cannot settle by itself. */
async function askForHelp(turn: Turn, {sheet}: Outline): Promise<string> {
  const {db, sql} = turn.services;
  const last = await db.run(
    zql.pulseReviews.where('sheetId', sheet.id).where('stage', 'finalizer').orderBy('createdAt', 'desc').one(),
  );
  // Fix runs and single reviews have no Finalizer, so their issues count too.
  const [first, ...others] = await sql<{title: string}[]>`
    select title from pulse_issues i
    where sheet_id = ${sheet.id} and outcome in ('decision', 'fix-failed') and status = 'open'
      and pass_id <> ${last?.passId ?? ''}
      and exists (select from pulse_reviews where pass_id = i.pass_id and created_at > ${timestamp(sql, last?.createdAt ?? 0)})
    order by created_at, id`;
  if (!first) return '';
  const needs = `${first.title.slice(0, 150).toWellFormed()}${others.length > 0 ? ` (and ${others.length} more)` : ''}`;
  const text = `The workflow of ${sheet.name} needs you: ${needs}`;
  const link = `/sheets/${sheet.id}/workflow`;
  await within(turn, async work => {
    // It replaces an unread one, so a resumed pass cannot leave two.
    await work.sql`delete from notices where workspace_id = ${sheet.workspaceId} and link = ${link}`;
    for (const {id} of await work.tx.run(
      zql.members.where('workspaceId', sheet.workspaceId).where('role', 'IN', ['owner', 'editor']),
    ))
      await notify(work.sql, {workspaceId: sheet.workspaceId, userId: id, text, link});
  });
  return 'Told editors and owners what needs them.';
}

export async function finalize(turn: Turn): Promise<Conclusion> {
  const seen = await look(turn);
  const notes: string[] = [];
  let failed = false;
  for (const part of [backUp, publish, askForHelp]) {
    try {
      notes.push(await part(turn, seen));
    } catch (error) {
      if (!(error instanceof Error && 'code' in error)) throw error;
      notes.push(error.message);
      failed = true;
    }
  }
  return {note: notes.filter(Boolean).join(' '), failed};
}
