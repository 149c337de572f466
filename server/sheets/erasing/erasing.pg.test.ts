import {expect, test} from 'vitest';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatch, dispatchInTransaction} from '../../core/verbs/dispatch.ts';
import {startApp, until} from '../../testing/app.ts';
import {useEveryFeature} from '../../testing/every-feature.ts';

/** Each test has a database of its own, so that whatever is found anywhere in it was left behind. */
async function scene() {
  const app = await startApp();
  const {sql, services} = app;
  const team = await app.team();
  const call = (name, args = {}, {actor} = team.owner) => dispatchInTransaction(services, actor, {name, args});
  const idle = () =>
    until(async () => (await sql`select from graphile_worker.jobs where run_at < now() + interval '5 s'`).length === 0);

  /** Every column of every table in which this is found. */
  async function placesOf(pattern: string): Promise<string[]> {
    const columns = await sql`
      select table_schema as schema, table_name as table, column_name as column, data_type as type
      from information_schema.columns join information_schema.tables using (table_schema, table_name)
      where table_schema in ('public', 'graphile_worker') and table_type = 'BASE TABLE'
        and data_type in ('text', 'json', 'jsonb', 'ARRAY', 'bytea') order by 2, 3`;
    const places: string[] = [];
    for (const {schema, table, column, type} of columns) {
      const text = type === 'bytea' ? sql`encode(${sql(column)}, 'escape')` : sql`${sql(column)}::text`;
      const rows =
        await sql`select from ${sql(schema)}.${sql(table)} where ${text} collate "default" ~* ${pattern} limit 1`;
      if (rows.length > 0) places.push(`${table}.${column}`);
    }
    return places;
  }
  return {...team, sql, services, call, idle, placesOf};
}

const [everything, wholeSheet, list] = [await scene(), await scene(), await scene()];

/** A workspace that has used every feature, most of them on one record, which is then archived. */
async function used({owner, call, sql, idle}: typeof list) {
  const {ids, poolIds} = await useEveryFeature(owner.actor, call, sql);
  const {sheet: sheetId, record: recordId, column: columnId} = ids;
  await sql`delete from long_writes`;
  // A register is no copy of a record, though the sample's lists the same organisations.
  await call('register.remove', {registerId: ids.register});
  await until(async () => (await sql`select from register_editions`).length === 0);
  await idle();
  await call('sheet.archive', {sheetId: poolIds.sheet});
  await call('sheet.erase', {sheetId: poolIds.sheet});
  const {columnId: leaderId} = await call('column.add', {sheetId, name: 'Chair'});
  await call('cell.set_range', {
    sheetId,
    recordIds: [recordId, ids.alias],
    columnIds: [leaderId],
    rows: [['Quillon Vex'], ['Stays Here']],
  });
  await call('cell.set', {recordId, columnId, text: 'Zephyrine Fund'});
  await call('comment.add', {recordId, text: '@editor rang about the xylophone.'});
  await call('chat.send', {sheetId, text: '/search quillon vex', place: {}});
  await call('pulse.fire', {recordId});
  await call('cell.attach_evidence', {
    recordId,
    columnId: leaderId,
    url: 'https://averlock.example/about',
    quote: 'xylophone',
  });
  const others = (await call('record.list', {sheetId})).rows.slice(3).map(({id}) => id);
  await call('record.archive', {sheetId, recordIds: others});
  await sql`delete from checks`;
  await call('updates.check', {sheetId, watchColumnIds: [(await call('sheet.get', {sheetId})).websiteColumnId]});
  await until(async () => (await sql`select from checks where status = 'running'`).length === 0);
  await call('version.promote', {sheetId, name: 'Second'});
  await idle();
  await sql`
    insert into published_files (id, workspace_id, sheet_id, file_name, content_type, is_changes, created_at)
    select 'file', workspace_id, id, 'list.csv', 'text/csv', false, now() from sheets where id = ${sheetId}`;
  await sql`insert into published_parts values ('file', 0, 'Zephyrine Fund')`;
  await sql`update uploads set created_at = now() - interval '1 hour'`;
  await call('record.archive', {sheetId, recordIds: [recordId]});
  return {sheetId, recordId, leaderId, otherId: ids.alias};
}

const VALUES = 'Averlock|Zephyrine|Quillon|xylophone';

test('nothing of an erased record is left in any table, even one that is yet to be invented', async () => {
  const {sql, call, placesOf} = everything;
  const {sheetId, recordId, leaderId, otherId} = await used(everything);
  await sql`create table by_record (record_id text, words text)`;
  await sql`create table by_key (id text primary key references items, words text)`;
  await sql`create table by_sheet (id text primary key, sheet_id text, words text, listed jsonb, ids text[])`;
  await sql`insert into by_record values (${recordId}, 'xylophone')`;
  await sql`insert into by_key select id, 'xylophone' from items where record_id = ${recordId}`;
  await sql`
    insert into by_sheet values ('one', ${sheetId}, 'Ask Quillon Vex at averlock.example today', jsonb_build_array(
      jsonb_build_object('recordId', ${recordId}::text, 'note', 'xylophone'), jsonb_build_object('recordId', ${otherId}::text)
    ), ${[recordId, otherId]}::text[])`;
  const pattern = `${VALUES}|${recordId}\\M`;
  expect(await placesOf(pattern)).toEqual(
    expect.arrayContaining([
      'snapshots.body',
      'upload_parts.bytes',
      'version_records.cells',
      'events.args',
      'items.url',
      'cited_pages.url',
      'page_reads.record_id',
      'digest_entries.organisation',
    ]),
  );

  expect(await call('record.erase', {sheetId, recordIds: [recordId]})).toEqual({records: 1});
  expect(await placesOf(pattern)).toEqual([]);
  expect([...(await sql`select words, listed, ids from by_sheet`)]).toEqual([
    {words: 'Ask [erased] at [erased] today', listed: [{recordId: otherId}], ids: [otherId]},
  ]);
  expect([...(await sql`select summary, args from events where verb = 'record.erase'`)]).toEqual([
    {summary: 'erased 1 record for good', args: null},
  ]);
  const miscounted = sql`select from versions v where record_count <> (select count(*) from version_records where version_id = v.id)`;
  expect(await miscounted).toHaveLength(0);

  // The paste that also changed a record that stays can still be undone.
  expect((await call('record.get', {recordId: otherId})).cells[leaderId]).toBe('Stays Here');
  expect(await call('edit.undo', {sheetId})).toMatchObject({summary: 'archived 27 records'});
  expect(await call('edit.undo', {sheetId})).toMatchObject({summary: 'set 2 cells', reversed: 1});
  await expect(sql`delete from changes`).rejects.toThrow('cannot be changed');
}, 120_000);

test('nothing of an erased sheet is left, but what it spent and that it was erased', async () => {
  const {sql, call, placesOf} = wholeSheet;
  const {sheetId} = await used(wholeSheet);
  const spent = await call('spend.month');
  expect(spent.spent).toBeGreaterThan(0);
  await expect(call('sheet.erase', {sheetId})).rejects.toThrow('Archive it first');
  await call('sheet.archive', {sheetId});
  expect(await call('sheet.erase', {sheetId})).toEqual({finished: true});
  expect(await placesOf(`${VALUES}|Copper Wren|${sheetId}`)).toEqual([]);
  // Some hours on, the pages that nothing tied to the sheet go too.
  await sql`delete from shared_reads`;
  await sql`update snapshots set read_at = now() - interval '2 hours'`;
  await sql`update graphile_worker._private_jobs set run_at = now() where payload->>'workspaceId' is not null`;
  await wholeSheet.idle();
  expect(await sql`select from snapshots`).toHaveLength(0);
  expect(await call('spend.month')).toEqual(spent);
  expect(await sql`select from events where summary = 'erased a sheet for good'`).toHaveLength(2);
}, 120_000);

test('a saved page that another record cites stays, and so does that record’s history', async () => {
  const {sql, call, sample, fire, idle} = list;
  const {sheetId, idOf} = await sample();
  const recordId = idOf('Averlock');
  const {
    recordIds: [twinId],
  } = await call('record.duplicate', {sheetId, recordIds: [recordId]});
  await fire(recordId);
  const twins = await fire(twinId);
  await call('item.accept', {itemId: twins.items[0]?.id});
  const pages = () => sql`
    select s.id from reply_bodies b join snapshots s on s.id = b.snapshot_id where fire_id = ${twins.id} order by 1`;
  const history = () => sql`select summary from events where verb = 'item.accept' and sheet_id = ${sheetId}`;
  const [cited, told] = [await pages(), await history()];
  expect(await sql`select from reply_bodies where snapshot_id = ${cited[0]?.id}`).toHaveLength(2);
  await idle();
  await call('record.archive', {sheetId, recordIds: [recordId]});
  await call('record.erase', {sheetId, recordIds: [recordId]});
  expect([await pages(), await history()]).toEqual([cited, told]);
});

test('only an owner erases, only what is archived, and a record takes its aliases with it', async () => {
  const {call, importRows, editor, placesOf} = list;
  const {sheetId, recordIds} = await importRows([['Name'], ['Xandry Trust'], ['Xandry Trust Ltd'], ['Birch Fund']]);
  const [recordId, aliasId] = recordIds;
  await call('record.merge', {recordId, aliasIds: [aliasId]});
  await expect(call('record.erase', {sheetId, recordIds: [recordId]})).rejects.toThrow('Archive it first');
  await expect(call('record.erase', {sheetId, recordIds: [aliasId]})).rejects.toThrow('separate them first');
  await call('record.archive', {sheetId, recordIds: [recordId]});
  await expect(call('record.erase', {sheetId, recordIds: [recordId]}, editor)).rejects.toThrow('Only an owner');
  expect(await call('record.erase', {sheetId, recordIds: [recordId]})).toEqual({records: 2});
  expect(await placesOf('Xandry')).toEqual([]);
  expect((await call('record.list', {sheetId})).rows).toHaveLength(1);
  await expect(call('edit.undo', {sheetId})).rejects.toThrow('nothing to undo');
});

test('a record is not erased under a fire that is on its way', async () => {
  const {services, owner, sample} = list;
  const {sheetId, idOf} = await sample();
  const recordId = idOf('Copper Wren');
  const calls = {
    'fire.start': {recordId, packKey: 'news-page'},
    'record.archive': {sheetId, recordIds: [recordId]},
    'record.erase': {sheetId, recordIds: [recordId]},
  };
  const inOneGo = inTransaction(services, async work => {
    for (const [name, args] of Object.entries(calls)) await dispatch(work, owner.actor, {name, args});
  });
  await expect(inOneGo).rejects.toThrow('still working on this');
});

test('a large sheet is erased in chunks, and cannot be restored meanwhile', async () => {
  const {sql, services, owner, call, importRows, placesOf} = list;
  const {sheetId} = await importRows([['Name'], ...Array.from({length: 700}, (_, at) => [`Sorrel ${at}`])]);
  await call('sheet.archive', {sheetId});
  await inTransaction(services, async work => {
    const run = (name: string) => dispatch(work, owner.actor, {name, args: {sheetId}});
    expect(await run('sheet.erase')).toEqual({finished: false});
    for (const name of ['sheet.restore', 'edit.undo']) await expect(run(name)).rejects.toThrow('being erased');
  });
  await until(async () => (await sql`select from sheets where id = ${sheetId}`).length === 0);
  await list.idle();
  expect(await placesOf(`Sorrel|${sheetId}`)).toEqual([]);
});
