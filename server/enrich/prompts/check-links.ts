import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {answersOf, linksIn} from '../../../zero-schema/enrich/prompts/answers.ts';
import type {LinkCheck} from '../../../zero-schema/enrich/prompts/tables.ts';
import {openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {type Attempt, defineTask, enqueue} from '../../core/jobs/task.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {readPage} from '../pages/read-page.ts';

const MOST_LINKS = 50;

type LinkJob = {responseId: string; url: string; isSample: boolean};

async function mark(sql: Sql, responseId: string, url: string, check: LinkCheck): Promise<void> {
  await sql`update responses set links = links || ${jsonb(sql, {[url]: check})} where id = ${responseId}`;
}

async function openLink({responseId, url, isSample}: LinkJob, attempt: Attempt): Promise<LinkCheck> {
  if (isSample && !new URL(url).hostname.endsWith('.example')) {
    return {state: 'unsure', note: 'The sample opens only its own sites.'};
  }
  const [place] = await attempt.services.sql<{workspaceId: string; sheetId: string}[]>`
    select workspace_id as "workspaceId", sheet_id as "sheetId" from responses where id = ${responseId}`;
  if (!place) return {state: 'unsure', note: 'Its response was removed.'};
  const page = {url, purpose: 'link check', isSuspect: true};
  const {verdict, reason, title} = (await readPage(attempt, {...place, purpose: 'page'}, page)).judgement;
  const state = verdict === 'dead' ? 'dead' : verdict === 'unchecked' ? 'unsure' : 'live';
  const note = title ? `“${title.slice(0, 200)}”. ${reason}` : reason;
  return {state, note: note.replaceAll('\0', '').toWellFormed()};
}

export const checkLink = defineTask<LinkJob>({
  name: 'check-response-link',
  attempts: 3,
  async run(job, attempt) {
    const check = await openLink(job, attempt).catch((error): LinkCheck => {
      if (!attempt.isLast) throw error;
      return {state: 'unsure', note: 'Winnow could not finish the check.'};
    });
    attempt.signal.throwIfAborted();
    await mark(attempt.services.sql, job.responseId, job.url, check);
  },
});

export async function queueLinkChecks(scope: ServerScope, responseId: string): Promise<{urls: string[]}> {
  const {recordId, itemId, edits, links} = await getRow(scope, 'responses', responseId, 'response');
  const {record, sheet} = await openRecord(scope, recordId);
  const given = itemId ? answersOf(await getRow(scope, 'items', itemId, 'item'), edits) : undefined;
  const all = linksIn(given?.answers ?? {});
  if (all.length === 0) throw new Refusal('conflict', 'This response has no web address in it.');
  const urls = [...all.filter(url => !links[url]), ...all.filter(url => links[url])].slice(0, MOST_LINKS);
  for (const url of urls) {
    await mark(scope.sql, responseId, url, {state: 'checking', note: 'Winnow is opening it.'});
    await enqueue(scope.sql, checkLink, {responseId, url, isSample: sheet.isSample});
  }
  scope.journal.summary = `checked the links in a response for ${recordName(sheet, record)}`;
  return {urls};
}
