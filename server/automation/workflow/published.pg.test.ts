import {readdirSync} from 'node:fs';
import {expect, test} from 'vitest';
import {createToken} from '../../../zero-schema/automation/api/token-verbs.ts';
import {readPublished} from '../../../zero-schema/automation/workflow/verbs.ts';
import {saveExport} from '../../../zero-schema/sheets/export/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {serve} from '../../core/accounts/testing/serve.ts';
import {startWorkflowApp} from './testing/scene.ts';

const app = await startWorkflowApp();
const {origin} = await serve(app.services);

async function publishing(definition: object) {
  const s = await app.scene({rows: 2});
  const {sheetId} = s;
  await s.owner.call(saveExport, {sheetId, name: 'CRM', definition});
  await s.save({steps: [], settings: {publish: 'CRM'}});
  const fetchAs = async (person: typeof s.viewer, fileId: string) => {
    const {token} = await person.call(createToken, {name: 'Collector', role: 'viewer'});
    return fetch(`${origin}/api/v1/sheets/${sheetId}/published/${fileId}`, {
      headers: {authorization: `Bearer ${token}`},
    });
  };
  async function publishTown(text: string) {
    await s.owner.call(setCell, {recordId: s.recordIds[0], columnId: s.columnId('Town'), text});
    await s.pass('run');
  }
  return {...s, fetchAs, publishTown, files: () => s.viewer.call(readPublished, {sheetId})};
}

test('the latest published file is fetched from the app, by its own workspace only, and nothing is left on disk', async () => {
  const s = await publishing({});
  expect((await s.fetchAs(s.viewer, 'latest')).status).toBe(404);
  for (const town of ['Hull', 'Bath', 'York']) await s.publishTown(town);
  const reply = await s.fetchAs(s.viewer, 'latest');
  expect(reply.headers.get('content-disposition')).toContain('List.csv');
  expect(await reply.text()).toMatch(/Org 0,org0.example,York.*Org 1/s);
  expect(await s.files()).toHaveLength(2);
  expect((await s.fetchAs((await app.team()).owner, 'latest')).status).toBe(404);
  expect(readdirSync(app.folder)).toEqual([]);
});

test('a file of changes does not replace those before it', async () => {
  const s = await publishing({changedOnly: true});
  for (const town of ['Hull', 'Bath', 'York']) await s.publishTown(town);
  const texts = await Promise.all((await s.files()).map(async ({id}) => (await s.fetchAs(s.viewer, id)).text()));
  expect(texts.map(text => text.match(/Hull|Bath|York|Leeds/g))).toEqual([['York'], ['Bath'], ['Hull', 'Leeds']]);
});
