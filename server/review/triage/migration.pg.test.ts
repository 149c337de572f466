import postgres from 'postgres';
import {expect, onTestFinished, test} from 'vitest';
import {applyMigration, knownMigrations, migrate} from '../../core/database/migrations.ts';
import {createDatabase} from '../../testing/app.ts';

const day = (number: number) => new Date(Date.UTC(2026, 0, number));
const OWN = {workspace_id: 'w', sheet_id: 's', record_id: 'r', pack_key: 'media-mentions'};

/** Three runs as format 1 stored them, the first finalized. Each page has what was decided about it in each run. */
const PAGES = {
  'a.example/changed-mind': [
    {state: 'canonical', by: 'ann', note: 'Good'},
    {state: 'discarded', by: 'bob', note: 'Old'},
    {},
  ],
  'a.example/person-then-rule': [{state: 'context', by: 'ann'}, {state: 'discarded', by: 'ann', rule: 'Auto'}, {}],
  'a.example/later': [{}, {deferred: true}, {}],
  'a.example/#/report/1': [{state: 'discarded', by: 'ann'}],
  'a.example/#/report/2': [undefined, {}],
};

test('stored decisions move to findings: a person’s latest wins, notes are kept, and a finalized run stays', async () => {
  const url = await createDatabase();
  const sql = postgres(url, {max: 1, onnotice: () => {}});
  onTestFinished(() => sql.end());
  for (const name of knownMigrations().filter(name => name < '0019')) await sql.begin(tx => applyMigration(tx, name));
  await sql`set session_replication_role = replica`;
  for (const number of [1, 2, 3]) {
    const [run_id, at] = [`run${number}`, day(number)];
    const step = {...OWN, run_id, step_id: 'gdelt', connector: 'gdelt'};
    await sql`insert into runs ${sql({...OWN, id: run_id, number, finalized_at: number === 1 ? at : null, closed_at: number < 3 ? at : null})}`;
    await sql`insert into fires ${sql({...step, id: run_id, input: sql.json({want: 'articles'}), status: 'found'})}`;
    for (const [page, decisions] of Object.entries(PAGES)) {
      const made = decisions[number - 1];
      if (!made) continue;
      const {state = 'pending', by = null, note = null, rule = null, deferred} = made;
      const id = `${page} ${number}`;
      const words = {title: page, excerpt: '', confidence: 80, reasons: sql.json([]), details: sql.json({})};
      await sql`insert into items ${sql({...step, ...words, id, fire_id: run_id, url: `https://${page}`, url_key: page.split('#')[0], created_at: at})}`;
      await sql`insert into events ${sql({id, workspace_id: 'w', verb: 'item.discard', args: sql.json({}), via: 'app', summary: '', rule, created_at: at})}`;
      await sql`insert into triage ${sql({...OWN, id, run_id, state, note, decided_by: by, decided_at: by && at, event_id: id, deferred_at: deferred ? at : null})}`;
    }
  }
  await sql`set session_replication_role = default`;
  await migrate(url);

  expect(
    await sql`select key, state, decided_by, note, deferred_at is not null as later from findings order by id collate "C"`,
  ).toEqual([
    {key: 'a.example#/report/1', state: 'discarded', decided_by: 'ann', note: null, later: false},
    {key: 'a.example#/report/2', state: 'pending', decided_by: null, note: null, later: false},
    {key: 'a.example/changed-mind', state: 'discarded', decided_by: 'bob', note: 'Good · Old', later: false},
    {key: 'a.example/later', state: 'pending', decided_by: null, note: null, later: true},
    {key: 'a.example/person-then-rule', state: 'context', decided_by: 'ann', note: null, later: false},
  ]);
  expect(await sql`select state, note from final_decisions where run_id = 'run1' order by item_id collate "C"`).toEqual(
    [
      {state: 'discarded', note: null},
      {state: 'canonical', note: 'Good'},
      {state: 'pending', note: null},
      {state: 'context', note: null},
    ],
  );
});
