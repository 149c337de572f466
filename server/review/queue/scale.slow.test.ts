import {expect, test} from 'vitest';
import {PULSE_PACKS} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {defer} from '../../../zero-schema/review/queue/verbs.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {refreshStates} from '../../enrich/fires/cell-status.ts';
import {startApp} from '../../testing/app.ts';
import {takeItems} from './take.ts';
import {footballAndGrants, plant} from './testing/plant.ts';

const {services, sql, team} = await startApp();

const RECORDS = 5000;

test('the queue learns with 100,000 items pending', {timeout: 240_000}, async () => {
  const {owner, importRows} = await team();
  const {sheetId, recordIds} = await importRows([['Name'], ...Array.from({length: RECORDS}, (_, n) => [`Fund ${n}`])]);
  const [first = '', ...others] = recordIds;
  const ids = await plant(
    sql,
    first,
    footballAndGrants(19, 1).map(item => ({...item, confidence: 80})),
  );
  // Every other record gets a copy of the first one's run.
  for (const table of ['runs', 'fires', 'items', 'findings']) {
    await sql`
      insert into ${sql(table)}
      select copy.* from ${sql(table)} t, to_jsonb(t) j, unnest(${others}::text[]) r (id),
        jsonb_populate_record(t, jsonb_build_object('id', md5(t.id || r.id), 'record_id', r.id,
        'run_id', md5(j->>'run_id' || r.id), 'fire_id', md5(j->>'fire_id' || r.id),
        'excerpt', repeat(left(md5(t.id || r.id), 6) || ' people came to hear the news. ', 5))) copy
      where t.record_id = ${first}`;
  }
  await sql`analyze`;
  for (const pack of PULSE_PACKS) if (pack.key === 'media-mentions') await refreshStates(sql, pack, others);
  expect(await sql`select count(*)::int from findings where state = 'pending'`).toMatchObject([{count: 100_000}]);

  await owner.call(discard, {itemId: ids[0] ?? ''});
  await owner.call(accept, {itemId: ids[19] ?? ''});
  const doneIds: string[] = [];
  for (let round = 0; round < 9; round++) {
    const take = {sheetId, bundleKey: 'entity-pulse', filter: [], heldIds: [], doneIds, count: 4};
    doneIds.push(...(await takeItems(services, owner.actor, take)).items.map(({id}) => id));
  }
  const offered = await sql`select title, count(*)::int from items where id = any(${doneIds}::text[]) group by title`;
  expect([...offered]).toEqual([{title: 'Wetland grant 1 awarded', count: 36}]);

  // The pool is remembered, yet what has since been decided or put off is not offered again.
  const [putOff = '', ...accepted] = doneIds;
  await owner.call(defer, {itemId: putOff});
  for (const itemId of accepted) await owner.call(accept, {itemId});
  const again = {sheetId, bundleKey: 'entity-pulse', filter: [], heldIds: [], doneIds: [], count: 40};
  const {items} = await takeItems(services, owner.actor, again);
  expect(items).toHaveLength(40);
  expect(items.filter(({id}) => doneIds.includes(id))).toEqual([]);
});
