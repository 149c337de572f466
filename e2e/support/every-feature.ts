import {expect, type Page} from '@playwright/test';
import type postgres from 'postgres';
import {notify} from '../../server/core/accounts/notices.ts';
import {startMockModel} from '../../server/enrich/models/testing/mock-model.ts';

/** Calls a verb as the page's person. */
export async function callAs(page: Pick<Page, 'request'>, verb: string, data: object = {}) {
  const reply = await page.request.post(`/api/verbs/${verb}`, {data, headers: {origin: process.env.WINNOW_URL ?? ''}});
  const {result, error} = await reply.json();
  if (error) throw new Error(`${verb}: ${error.message}`);
  return result;
}

export const PROMPT = {name: 'Mission', template: 'Describe {{Name}}.', outputs: [{name: 'Mission'}]};

/** Uses every feature once in an owner's workspace, and gives one real id of each kind. */
export async function useEveryFeature(page: Pick<Page, 'request'>, sql: postgres.Sql) {
  const {workspaceId, userId} = (await (await page.request.get('/api/session')).json()).identity;
  const call = (verb: string, args?: object) => callAs(page, verb, args);
  async function first(table: string, where = sql`true`): Promise<string> {
    const find = async () =>
      (await sql`select id from ${sql(table)} where workspace_id = ${workspaceId} and ${where} order by id`)[0]?.id;
    await expect.poll(find, {message: `a row of ${table}`}).toBeDefined();
    return find();
  }

  const {sheetId} = await call('sheet.create_sample');
  await first('sheets', sql`status = 'ready'`);
  const recordId = await first('records');
  const columnId = await first('columns', sql`name = 'Name'`);
  const {fireId} = await call('fire.start', {recordId, packKey: 'news-page'});
  const itemId = await first('items');
  await call('item.accept', {itemId});

  const model = await startMockModel(() => ({Mission: 'Funds libraries.'}));
  await model.useIn(sql, workspaceId);
  const {packKey} = await call('prompt.save', {sheetId, prompt: PROMPT});
  await call('fire.start', {recordId, packKey});
  const responseId = await first('responses');
  model.close();
  await call('pulse.fire', {recordId: await first('records', sql`position = 3`), bundleKey: 'entity-pulse'});

  await call('comment.add', {recordId, text: 'Checked.'});
  await call('view.save', {
    sheetId,
    name: 'Everything',
    shared: true,
    definition: {bundleKey: 'news-page', filter: [], sort: [], allColumns: true},
  });
  await call('version.promote', {sheetId, name: 'First'});
  await call('export_profile.save', {sheetId, name: 'CRM', definition: {}});
  await call('chat.send', {sheetId, text: '/fire', place: {recordId}});
  await call('member.invite', {role: 'viewer'});
  await call('token.create', {name: 'Spare', role: 'viewer'});
  const {columnId: spare} = await call('column.add', {sheetId, name: 'Spare'});
  await call('workflow.save', {sheetId, goals: [{metric: 'coverage', columnId: spare, target: 90, by: '2030-01-31'}]});
  await call('column.delete', {columnId: spare});
  await call('workflow.start', {sheetId, kind: 'drift'});
  await first('pulse_passes', sql`status = 'done'`);
  await notify(sql, {workspaceId, userId, text: 'A notice.'});
  const {sheetId: poolId} = await call('source.create_sample');
  await call('source.search', {sheetId: poolId, query: 'Averlock'});

  const tables = {
    batch: 'batches',
    card: 'chat_cards',
    comment: 'comments',
    profile: 'export_profiles',
    invitation: 'invitations',
    issue: 'pulse_issues',
    notice: 'notices',
    upload: 'uploads',
    search: 'source_searches',
    token: 'api_tokens',
    version: 'versions',
    view: 'views',
  };
  const ids: Record<string, string> = {
    sheet: sheetId,
    record: recordId,
    column: columnId,
    fire: fireId,
    item: itemId,
    response: responseId,
    user: userId,
  };
  for (const [kind, table] of Object.entries(tables))
    ids[kind] = await first(table, table === 'invitations' ? sql`used_at is null` : sql`true`);
  ids.run = await first('runs', sql`pack_key = 'news-page'`);
  ids.alias = await first('records', sql`position = 2 and sheet_id = ${sheetId}`);
  const source = await first('records', sql`sheet_id = ${poolId}`);

  const busy = () => sql`select from fires where workspace_id = ${workspaceId} and status in ('queued', 'firing')`;
  await expect.poll(async () => (await busy()).length, {timeout: 90_000}).toBe(0);
  return {workspaceId, ids, poolIds: {...ids, sheet: poolId, record: source, before: source, fromsheet: sheetId}};
}
