import {zql} from '../../../zero-schema/schema.ts';
import {notify} from '../../core/accounts/notices.ts';
import {timestamp} from '../../core/database/sql.ts';
import {defineTask} from '../../core/jobs/task.ts';
import type {Services} from '../../core/services.ts';
import {asSlackText, postToWebhook} from '../../review/digests/webhook.ts';
import type {Outline} from './look.ts';
import {publish} from './published.ts';
import {act, type Conclusion, look, type Turn, within} from './turn.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    /** Makes sure that there is a recent backup, and says so in a sentence. It refuses if it cannot. */
    backUp?(services: Services): Promise<string>;
  }
}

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

async function saveVersion(turn: Turn, {sheet}: Outline): Promise<string> {
  const {
    services: {db, sql},
    now,
  } = turn;
  const latest = await db.run(zql.versions.where('sheetId', sheet.id).orderBy('number', 'desc').one());
  const since = await sql`
    select from events e where sheet_id = ${sheet.id} and created_at > ${timestamp(sql, latest?.createdAt ?? 0)}
      and exists (select from changes where event_id = e.id and target in ('cell', 'records', 'columns')) limit 1`;
  if (latest && since.length === 0) return `Nothing has changed since version ${latest.number}.`;
  const name = `Workflow ${(latest?.number ?? 0) + 1}, ${new Date(now).toISOString().slice(0, 10)}`;
  const {number} = (await act(turn, 'version', {verb: 'version.promote', args: {sheetId: sheet.id, name}})) as {
    number: number;
  };
  return `Saved version ${number}.`;
}

async function backUp({services}: Turn): Promise<string> {
  const notes: (string | undefined)[] = [];
  for (const feature of services.features) notes.push(await feature.backUp?.(services));
  return notes.filter(Boolean).join(' ');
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
  for (const part of [saveVersion, publish, backUp, askForHelp]) {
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
