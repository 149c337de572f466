import {expect, test} from 'vitest';
import {decideIssue, readWorkflow, undoIssue} from '../../../zero-schema/automation/workflow/verbs.ts';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {attachBundle} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {deleteColumn, updateColumn} from '../../../zero-schema/sheets/editing/column-verbs.ts';
import {deleteSavedExport, saveExport} from '../../../zero-schema/sheets/export/verbs.ts';
import {saveView} from '../../../zero-schema/sheets/views/verbs.ts';
import {KEY, searchPack} from '../../enrich/batches/testing/paid-search.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const endings = async (s: {faults(): Promise<{title: string; outcome: string}[]>}) =>
  (await s.faults()).map(({title, outcome}) => `${outcome}: ${title}`);

test('it follows one rename after another when it may edit, and reports a retyped column and a lost key', async () => {
  const s = await app.scene({query: '{{name}} {{Town}} {{Field}}'});
  await s.save({settings: {autonomy: 'edit'}});
  await s.owner.call(updateColumn, {columnId: s.columnId('Town'), name: 'City'});
  await s.owner.call(updateColumn, {columnId: s.columnId('Field'), type: 'number'});
  await s.owner.call(configureConnector, {account: 'serpapi', key: null});
  await s.pass('drift');
  expect(await endings(s)).toEqual([
    'fixed: Mention reads “Town”, which is now “City”',
    'decision: SerpApi now needs a key',
    'decision: The column “Field” changed from text to number',
  ]);
  for (const {id, outcome} of await s.faults())
    if (outcome === 'decision') await s.owner.call(decideIssue, {issueId: id, approve: true});
  await s.owner.call(configureConnector, {account: 'serpapi', key: KEY});
  await s.owner.call(updateColumn, {columnId: s.columnId('Town'), name: 'Place'});
  await s.pass('drift');
  expect((await s.faults()).map(({outcome}) => outcome)).toEqual(Array(4).fill('fixed'));
  expect((await s.pack()).steps[0].params.query).toBe('{{name}} {{Place}} {{Field}}');
  expect((await app.db.run(zql.columns.where('id', s.columnId('Field')).one()))?.type).toBe('text');
});

test('a pack that another sheet uses is not changed unasked', async () => {
  const s = await app.scene({query: '{{Town}}'});
  await s.save({settings: {autonomy: 'full'}});
  await s.owner.call(attachBundle, {
    sheetId: (await s.importRows([['Name'], ['Other']])).sheetId,
    bundleKey: 'mention',
  });
  await s.owner.call(updateColumn, {columnId: s.columnId('Town'), name: 'City'});
  await s.pass('drift');
  expect(await s.faults()).toMatchObject([{decision: {why: 'Other sheets use this pack too.'}}]);
});

test('views and templates that read a deleted column are one decision, which keeps a personal view’s name private', async () => {
  const s = await app.scene();
  const [sheetId, columnId] = [s.sheetId, s.columnId('Town')];
  const view = {bundleKey: 'mention', filter: [], sort: [], allColumns: true};
  await s.viewer.call(saveView, {
    sheetId,
    name: 'Secret',
    shared: false,
    definition: {...view, sort: [{columnId, descending: true}]},
  });
  await s.owner.call(saveView, {
    sheetId,
    name: 'Placed',
    shared: true,
    definition: {...view, filter: [{kind: 'filled', columnId}]},
  });
  const steps = [{id: 'brave', connector: 'brave' as const, params: {query: '{{Town}}'}, inChain: true}];
  await s.owner.call(storePack, {sheetId, pack: searchPack({key: 'local', name: 'Local', target: 'Local', steps})});
  await s.owner.call(deleteColumn, {columnId});
  await s.owner.call(deleteColumn, {columnId: s.columnId('Field')});
  await s.pass('drift');
  const faults = await s.faults();
  expect(faults).toMatchObject([{title: 'The column “Town” was deleted', outcome: 'decision'}]);
  for (const user of ['the template of Local', 'the view Placed', 'a personal view'])
    expect(faults[0].detail).toContain(user);
  expect(JSON.stringify(faults)).not.toContain('Secret');
  expect((await s.pass('run')).status).toBe('done');
});

test('an export drops a deleted column that it only writes, and asks about one that it filters by', async () => {
  const s = await app.scene({rows: 1});
  const [name, town, field] = ['Name', 'Town', 'Field'].map(s.columnId);
  const definition = {columnIds: [name, town], filter: [{kind: 'filled' as const, columnId: field}]};
  const {profileId} = await s.owner.call(saveExport, {sheetId: s.sheetId, name: 'CRM', definition});
  await s.save({settings: {autonomy: 'edit', publish: 'CRM'}});
  for (const columnId of [town, field]) await s.owner.call(deleteColumn, {columnId});
  await s.pass('drift');
  expect(await endings(s)).toEqual([
    'decision: The column “Field” was deleted',
    'fixed: The export “CRM” lists a deleted column',
  ]);
  const written = async () => (await app.db.run(zql.exportProfiles.where('id', profileId).one()))?.definition.columnIds;
  expect(await written()).toEqual([name]);
  await s.owner.call(undoIssue, {issueId: (await s.faults())[1].id});
  expect(await written()).toEqual([name, town]);

  await s.owner.call(deleteSavedExport, {profileId});
  await s.pass('drift');
  const [open, ...others] = (await s.faults()).filter(({status}) => status === 'open');
  expect([open.title, others]).toEqual(['The export “CRM” no longer exists', []]);
  await s.owner.call(decideIssue, {issueId: open.id, approve: true});
  expect((await s.pass('run')).status).toBe('done');
});

test('a step that runs before its input is moved after it, and stays put once that is undone', async () => {
  const team = await app.team();
  const {sheetId} = await team.sample();
  const s = await app.withWorkflow(team, sheetId, 'news-page');
  await s.save({
    steps: [
      {id: 'news', bundleKey: 'news-page'},
      {id: 'sites', bundleKey: 'website'},
    ],
    settings: {autonomy: 'edit'},
  });
  const order = async () => (await team.owner.call(readWorkflow, {sheetId}))?.workflow.steps.map(({id}) => id);
  await s.pass('drift');
  expect(await order()).toEqual(['sites', 'news']);
  await team.owner.call(undoIssue, {issueId: (await s.faults())[0].id});
  await s.pass('drift');
  expect(await order()).toEqual(['news', 'sites']);
});

test('a template that names no column stops its step only if no other connector can fire', async () => {
  const s = await app.scene({query: '{{Nowhere}}'});
  expect((await s.owner.call(readWorkflow, {sheetId: s.sheetId}))?.drift).toEqual([
    'Mention reads “Nowhere”, and no column has that name',
  ]);
  const team = await app.team();
  const {sheetId} = await team.sample();
  await app.withWorkflow(team, sheetId, 'entity-pulse');
  expect((await team.owner.call(readWorkflow, {sheetId}))?.drift).toEqual([]);
});
