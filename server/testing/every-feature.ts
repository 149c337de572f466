import type postgres from 'postgres';
import {notify} from '../core/accounts/notices.ts';
import {startMockModel} from '../enrich/models/testing/mock-model.ts';
import {storeFile} from '../enrich/registers/files.ts';
import {plant} from '../review/queue/testing/plant.ts';
import {until} from './until.ts';

export const PROMPT = {name: 'Mission', template: 'Describe {{Name}}.', outputs: [{name: 'Mission'}]};

/** Uses every feature once in an owner's workspace, and gives one real id of each kind. */
export async function useEveryFeature(
  {workspaceId, userId},
  call: (verb: string, args?: object) => Promise<unknown>,
  sql: postgres.Sql,
) {
  async function first(table: string, where = sql`true`): Promise<string> {
    const find = async () =>
      (await sql`select id from ${sql(table)} where workspace_id = ${workspaceId} and ${where} order by id`)[0]?.id;
    return until(find, `a row of ${table}`);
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

  const [storyId] = await plant(sql, recordId, [{title: 'A story'}]);
  await call('item.accept', {itemId: storyId});
  await call('digest.create', {sheetId});
  await call('organisation.write_summary', {recordId, text: 'A summary.'});

  const tables = {
    batch: 'batches',
    card: 'chat_cards',
    comment: 'comments',
    digest: 'digests',
    profile: 'export_profiles',
    invitation: 'invitations',
    issue: 'pulse_issues',
    notice: 'notices',
    upload: 'uploads',
    search: 'source_searches',
    token: 'api_tokens',
    turn: 'chat_turns',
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
  // No job takes this one up, so it stays running.
  ids.check = `check-${workspaceId}`;
  await sql`
    insert into checks (id, workspace_id, sheet_id, is_scheduled, watch_column_ids, budget, total)
    values (${ids.check}, ${workspaceId}, ${sheetId}, false, '[]', 0, 1)`;
  await call('updates.plan', {sheetId, budget: 0});
  await call('sample.set_month_later', {sheetId, later: true});
  ids.register = await first('registers');
  ids.file = await storeFile(sql, workspaceId, 'register.csv', [Buffer.from('ID,Name\n1,Marlow Almshouses\n')]);
  ids.run = await first('runs', sql`pack_key = 'news-page'`);
  ids.alias = await first('records', sql`position = 2 and sheet_id = ${sheetId}`);
  // No job takes this one up, so it stays in progress.
  ids.write = await first('events', sql`verb = 'column.add'`);
  await sql`
    insert into long_writes (id, workspace_id, sheet_id, kind, label, can_stop, actor, args, asked_at)
    values (${ids.write}, ${workspaceId}, ${poolId}, 'none', 'Waiting', true, '{}', '{}', now())`;
  const source = await first('records', sql`sheet_id = ${poolId}`);

  const busy = () => sql`select from fires where workspace_id = ${workspaceId} and status in ('queued', 'firing')`;
  await until(async () => (await busy()).length === 0);
  return {workspaceId, ids, poolIds: {...ids, sheet: poolId, record: source, before: source, fromsheet: sheetId}};
}
