import {expect, test} from 'vitest';
import {startApp} from '../../testing/app.ts';
import {funderScenes} from './testing/funder.ts';

const app = await startApp();
const {sql} = app;
const funder = funderScenes(app);

async function stored() {
  const tables = await sql`select tablename as name from pg_tables where schemaname = 'public'`;
  const sizes: Record<string, number> = {};
  for (const {name} of tables) {
    [{bytes: sizes[name]}] = await sql`select coalesce(sum(pg_column_size(t.*)), 0)::int as bytes from ${sql(name)} t`;
  }
  return sizes;
}

const sum = (sizes: Record<string, number>) => Object.values(sizes).reduce((a, b) => a + b);

test('twelve checks of an unchanged site take at most twice the room of one, though its bytes differ each time', async () => {
  const f = await funder({etags: true, restless: true});
  const empty = await stored();
  expect((await f.check()).stories).toBe(3);
  const one = await stored();
  for (let again = 0; again < 11; again++) expect(await f.check()).toMatchObject({status: 'done', nothingNew: 1});
  const twelve = await stored();
  expect(sum(twelve) - sum(empty)).toBeLessThan(2 * (sum(one) - sum(empty)));
  const grown = Object.keys(twelve).filter(name => twelve[name] > one[name] + 100);
  expect(grown.sort()).toEqual(['checks', 'events']);
}, 240_000);
