import {expect, onTestFinished, test} from 'vitest';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {KEY, startPaidSearch} from '../../enrich/batches/testing/paid-search.ts';
import {startApp} from '../../testing/app.ts';
import {funderScenes} from './testing/funder.ts';

const app = await startApp();
const funder = funderScenes(app);

async function withPhone() {
  const f = await funder({etags: true});
  const {items} = await f.fire(f.recordId, 'site', 'phone');
  await f.editor.call(accept, {itemId: items[0].id});
  const phone = async () => {
    const {cells, sources} = await f.record(f.recordId);
    const [columnId] = Object.keys(sources);
    return {text: cells[columnId], ...sources[columnId].evidence};
  };
  return {...f, phone, facts: (args = {}) => f.list({kinds: ['fact-change'], ...args})};
}

test('a value that its page now gives otherwise is shown beside the old, and the cell waits for a person', async () => {
  const f = await withPhone();
  const old = await f.phone();
  expect(await f.check()).toMatchObject({status: 'done', factChanges: 0});
  f.site.contact = 'You can ring us on (0113) 496-0101';
  expect(await f.check()).toMatchObject({status: 'done', factChanges: 0});

  f.site.contact = 'Telephone: 0113 496 0777';
  expect(await f.check()).toMatchObject({factChanges: 1});
  expect(await f.check()).toMatchObject({factChanges: 0});
  const [change] = await f.facts();
  expect(change.fact).toMatchObject({column: 'Phone', before: old.text, after: expect.stringContaining('0777')});
  expect(await f.phone()).toEqual(old);

  await f.editor.call(accept, {itemId: change.id});
  expect(await f.phone()).toMatchObject({
    text: change.fact.after,
    url: `${f.url}/contact`,
    quote: expect.stringContaining('0777'),
    snapshotId: expect.any(String),
  });
  expect(await f.check()).toMatchObject({factChanges: 0});
  f.site.contact = 'Telephone: 0113 496 0888';
  expect(await f.check()).toMatchObject({factChanges: 1});
}, 120_000);

test('an outage is no change to a fact, and a value that has gone stays in its cell', async () => {
  const f = await withPhone();
  const old = await f.phone();
  f.site.instead['/contact'] = {status: 503, body: 'Back soon'};
  expect(await f.check()).toMatchObject({status: 'partial', factChanges: 0});
  f.site.instead = {};
  f.site.contact = 'Please write to us.';
  expect(await f.check()).toMatchObject({status: 'done', factChanges: 1});
  const [change] = await f.facts();
  expect(change).toMatchObject({title: 'Phone is no longer given', fact: {after: null}});
  await f.editor.call(accept, {itemId: change.id});
  expect(await f.phone()).toEqual(old);
}, 120_000);

test('a paid search is asked only within a budget', async () => {
  const f = await funder({steps: ['social-mentions serpapi', 'media-mentions serpapi-news']});
  const search = await startPaidSearch();
  onTestFinished(search.close);
  await f.owner.call(configureConnector, {account: 'serpapi', baseUrl: search.url, key: KEY});
  expect(await f.check()).toMatchObject({spent: 0});
  expect(search.requests).toHaveLength(0);
  const {id, spent} = await f.check({budget: 1});
  expect([spent, search.requests.length]).toEqual([1, 1]);
  expect(await app.sql`select credits, purpose from ledger where batch_id = ${id}`).toEqual([
    {credits: 1, purpose: 'check'},
  ]);
  await f.check();
  expect(search.requests).toHaveLength(1);
}, 120_000);
