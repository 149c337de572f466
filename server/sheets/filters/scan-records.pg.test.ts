import * as fc from 'fast-check';
import * as v from 'valibot';
import {beforeAll, expect, test} from 'vitest';
import {attachBundle} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {compileFilter, type FilterContext, type FilterRow} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {
  type Condition,
  type Filter,
  FilterSchema,
  OUTCOMES,
  STATUSES,
} from '../../../zero-schema/sheets/filters/filter.ts';
import {UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {jsonb} from '../../core/database/sql.ts';
import {startApp} from '../../testing/app.ts';
import {getFilterContext, matchingRows} from './scan-records.ts';

const app = await startApp();
const {sql, db} = app;
const bundleKey = 'news-page';
const SEED = 20261;
/** More than a page of the scan. */
const RECORDS = 2100;

const CELLS = {
  Name: ['Heron Trust', 'Fondation Héron', ' otter fund ', 'Straße 9', '100% _real_', ' '],
  Grants: ['9', '10', '1,200', '(5)', 'many', ''],
  Founded: ['2020-01-02', '3 March 2020', '31.12.2019', 'soon', ''],
  Active: ['yes', 'TRUE', 'no', 'perhaps', ''],
  Links: ['a.example\nb.example', 'b.example', ''],
};
const TYPES = {Grants: 'number', Founded: 'date', Active: 'checkbox', Links: 'links'};

let context: FilterContext;
let synced: FilterRow[];
let userId: string;
const idOf = (name: string) => context.columns.find(column => column.name === name)?.id ?? '';
const scan = (filter: Filter) => matchingRows(sql, context, v.parse(FilterSchema, JSON.parse(JSON.stringify(filter))));

beforeAll(async () => {
  const team = await app.team();
  userId = team.editor.userId;
  const sample = <Value>(values: fc.Arbitrary<Value>) => fc.sample(values, {seed: SEED, numRuns: RECORDS});
  const rows = await sample(fc.tuple(...Object.values(CELLS).map(texts => fc.constantFrom(...texts))));
  const {sheetId, recordIds} = await team.importRows([
    [...Object.keys(CELLS), 'Ref'],
    ...rows.map((row, index) => [...row, `r${index}`]),
  ]);
  await team.owner.call(attachBundle, {sheetId, bundleKey});
  for (const [name, type] of Object.entries(TYPES)) {
    await sql`update columns set type = ${type} where sheet_id = ${sheetId} and name = ${name}`;
  }
  context = await db.transaction(tx => getFilterContext({tx, actor: team.owner.actor}, sheetId));

  const chip = fc.record({
    status: fc.constantFrom('found', 'not_found', 'error', 'queued', 'cancelled'),
    batchId: fc.constantFrom('one', 'two'),
  });
  const states = (
    await sample(fc.tuple(fc.dictionary(fc.constantFrom('site', 'gdelt'), chip), fc.nat(4), fc.boolean()))
  )
    .map(([chips, pending, finalized], index) => ({
      record: recordIds[index],
      packs: {[bundleKey]: {...UNTRIED, chips, finalized, counts: {...UNTRIED.counts, pending}}},
    }))
    .filter((_, index) => index % 4 > 0);
  await sql`
    insert into pulse_states (id, workspace_id, sheet_id, record_id, bundle_key, packs)
    select s->>'record', ${team.workspaceId}, ${sheetId}, s->>'record', ${bundleKey}, s->'packs'
    from jsonb_array_elements(${jsonb(sql, states)}) s`;
  const every = (nth: number) => sql`id = any(${recordIds.filter((_, index) => index % nth === 0)}::text[])`;
  await sql`update records set assignee_id = ${userId} where ${every(3)}`;
  await sql`update records set sources = ${jsonb(sql, {[idOf('News page')]: {kind: 'no-data'}})} where ${every(7)}`;
  await sql`update records set archived_at = now() where ${every(50)}`;

  // As the browser has them.
  const pulse = await db.run(zql.pulseStates.where('sheetId', sheetId).where('bundleKey', bundleKey));
  const packs = new Map(pulse.map(state => [state.recordId, state.packs]));
  const live = zql.records.where('sheetId', sheetId).where('archivedAt', 'IS', null).orderBy('position', 'asc');
  synced = (await db.run(live)).map(record => ({record, states: packs.get(record.id) ?? {}}));
});

function conditions(): fc.Arbitrary<Condition> {
  const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, {nil: undefined, freq: 2});
  const of = <const Kind extends string, Fields>(
    kind: Kind,
    fields: {[Key in keyof Fields]: fc.Arbitrary<Fields[Key]>},
  ) => fc.record<Fields>(fields).map(values => ({kind, ...values}));
  const columnId = fc.constantFrom(...context.columns.map(({id}) => id), 'deleted');
  const text = fc.constantFrom(...Object.values(CELLS).flat(), 'heron', 'true', '%', 'r1');
  const inBundle = {bundleKey: fc.constant(bundleKey)};
  const not = maybe(fc.boolean());
  return fc.oneof(
    of('status', {...inBundle, is: fc.constantFrom(...STATUSES)}),
    of('outcome', {...inBundle, is: fc.constantFrom(...OUTCOMES), batchId: maybe(fc.constant('one'))}),
    of('pending', {...inBundle, min: maybe(fc.nat(3)), max: maybe(fc.nat(4))}),
    of('assignee', {userId: fc.constantFrom(userId, null)}),
    of('missing', {columnId}),
    of('filled', {columnId}),
    of('contains', {columnId, text, not}),
    of('range', {columnId, min: maybe(text), max: maybe(text)}),
    of('values', {columnId, values: fc.array(text), not}),
    of('search', {text}),
    of('records', {ids: fc.subarray(synced.slice(-80).map(({record}) => record.id))}),
  );
}

test('any filter gives the same rows, in the same order, on synced rows and in a scan', async () => {
  let narrowing = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(conditions(), {minLength: 1, maxLength: 3}), async filter => {
      const expected = synced.filter(compileFilter(filter, context)).map(({record}) => record.id);
      expect((await scan(filter)).map(({record}) => record.id)).toEqual(expected);
      if (expected.length > 0 && expected.length < synced.length) narrowing++;
    }),
    {seed: SEED, numRuns: 120},
  );
  expect(narrowing).toBeGreaterThan(40);
});

test.each<[keyof typeof CELLS, object, string[]]>([
  ['Name', {kind: 'contains', text: 'HERON'}, ['Fondation Héron', 'Heron Trust']],
  ['Name', {kind: 'contains', text: '%'}, ['100% _real_']],
  ['Name', {kind: 'search', text: ' strasse  9'}, ['Straße 9']],
  ['Name', {kind: 'values', values: ['otter fund']}, [' otter fund ']],
  ['Grants', {kind: 'range', min: '9', max: '10'}, ['10', '9']],
  ['Grants', {kind: 'range', max: '0'}, ['(5)']],
  ['Grants', {kind: 'range', min: 'lots'}, []],
  ['Founded', {kind: 'range', min: '2020-01-02'}, ['2020-01-02', '3 March 2020']],
  ['Active', {kind: 'values', values: ['true']}, ['TRUE', 'yes']],
  ['Links', {kind: 'values', values: ['a.example'], not: true}, ['', 'b.example']],
])('%s under %o', async (name, condition, texts) => {
  const rows = await scan([{...condition, columnId: idOf(name)} as Condition]);
  expect([...new Set(rows.map(({record}) => record.cells[idOf(name)] ?? ''))].sort()).toEqual(texts);
});

test('no record has two outcomes, and a find outranks an error', async () => {
  const byOutcome = await Promise.all(OUTCOMES.map(is => scan([{kind: 'outcome', bundleKey, is}])));
  const ids = byOutcome.flat().map(({record}) => record.id);
  expect(new Set(ids).size).toBe(ids.length);
  const hasFind = ({states}: FilterRow) => JSON.stringify(states).includes('"found"');
  expect(byOutcome[0]).toHaveLength(synced.filter(hasFind).length);
});
