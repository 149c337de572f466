import {buffer} from 'node:stream/consumers';
import {parse} from 'csv-parse/sync';
import {afterAll, expect, test} from 'vitest';
import {attachEvidence, readCellEvidence, readItemEvidence} from '../../../zero-schema/enrich/evidence/verbs.ts';
import {accept} from '../../../zero-schema/review/triage/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {exportSheet} from '../../sheets/export/export-sheet.ts';
import {startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {sweepSnapshots} from '../pages/snapshots.ts';

const app = await startApp();
const team = await app.team();
const PAGE = `<html lang="en"><title>Marrowgate Fund</title><main><h1>Marrowgate Fund</h1>
  <p>We are a small team, and we give grants for community health across the county. Our café is in Müller Street.</p>
  <p>For questions, write to <a href="mailto:grants@marrowgatefund.org">grants@marrowgatefund.org</a>.</p>
  <p>Phone: <a href="tel:+442079460123">020 7946 0123</a></p></main>`;
const site = await startMockSite(({url}, response) =>
  url.pathname === '/'
    ? response.writeHead(200, {'content-type': 'text/html; charset=utf-8'}).end(PAGE)
    : response.writeHead(404).end(),
);
afterAll(site.close);

async function ageAndSweep() {
  await app.sql`update snapshots set read_at = now() - interval '30 days'`;
  await sweepSnapshots.run(undefined, {services: app.services});
}

test('a person attaches an address and a quote to a typed value, and the page is saved and kept', async () => {
  const sheet = await team.importRows([
    ['Name', 'Street'],
    ['Marrowgate Fund', ''],
  ]);
  const cell = {recordId: sheet.recordIds[0], columnId: sheet.columnId('Street')};
  const attach = (more = {}) =>
    team.editor.call(attachEvidence, {...cell, url: site.url, quote: 'in Müller Street', ...more});
  const shown = () =>
    until(async () => {
      const evidence = await team.viewer.call(readCellEvidence, cell);
      return evidence?.isAwaited ? undefined : evidence;
    });
  await expect(attach()).rejects.toThrow('Street is empty');
  await team.editor.call(setCell, {...cell, text: 'Müller Street'});
  expect(await team.viewer.call(readCellEvidence, cell)).toBeNull();
  await expect(attach({url: 'javascript:alert(1)'})).rejects.toThrow('Only http and https');
  await expect(attach({seen: 'Quay Street'})).rejects.toThrow('has changed to “Müller Street”');

  await attach();
  expect((await shown()).page).toMatchObject({marked: 'in Müller Street', url: `${site.url}/`});
  await ageAndSweep();
  expect((await shown()).page?.before).toContain('Our café is');

  await attach({url: `${site.url}/gone`});
  expect(await shown()).toMatchObject({page: null, problem: expect.stringContaining('No copy could be saved')});
  await team.editor.call(setCell, {...cell, text: 'Quay Street'});
  expect(await team.viewer.call(readCellEvidence, cell)).toBeNull();
});

test('a value from a site has its address, quote and saved page, which follow it into the cell and the export', async () => {
  const {sheetId, recordIds, columnId, record} = await team.importRows([
    ['Name', 'Website', 'Phone'],
    ['Marrowgate Fund', site.url, '(020) 7946 0123'],
  ]);
  const [recordId] = recordIds;
  const [email] = (await team.fire(recordId, 'site', 'email')).items;
  expect(email).toMatchObject({
    value: 'grants@marrowgatefund.org',
    url: `${site.url}/`,
    snapshotId: expect.any(String),
  });
  await app.sql`delete from receipts where id <> ${email.fireId}`;
  await ageAndSweep();
  expect((await team.viewer.call(readItemEvidence, {itemId: email.id}))?.page?.marked).toContain(
    'grants@marrowgatefund.org',
  );

  await team.editor.call(accept, {itemId: email.id});
  const [phone] = (await team.fire(recordId, 'site', 'phone')).items;
  await team.owner.call(accept, {itemId: phone.id});
  expect((await record(recordId))?.cells[columnId('Phone')]).toBe('(020) 7946 0123');
  expect((await team.viewer.call(readCellEvidence, {recordId, columnId: columnId('Phone')}))?.page?.marked).toContain(
    '7946',
  );

  const {chunks} = await exportSheet(app.services, team.viewer.actor, sheetId, {
    filter: [],
    format: 'csv',
    style: 'exact',
    provenance: true,
  });
  const [row] = parse(await buffer(chunks), {columns: true, bom: true});
  expect(row).toMatchObject({
    'E-mail': 'grants@marrowgatefund.org',
    'E-mail source': `${site.url}/`,
    'E-mail quote': email.quote,
    'E-mail date': new Date(email.createdAt).toISOString().slice(0, 10),
    'E-mail checked by': 'editor',
    'Phone checked by': 'owner',
  });
});
