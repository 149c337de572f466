import {extractText} from 'unpdf';
import {expect, test} from 'vitest';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {DossierRequestSchema} from '../../../zero-schema/review/organisation/dossier.ts';
import {readOrganisation, writeSummary} from '../../../zero-schema/review/organisation/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatchInTransaction, scopeFor} from '../../core/verbs/dispatch.ts';
import {startApp} from '../../testing/app.ts';
import {writePdf} from '../documents/write-pdf.ts';
import {PLAIN_TEXT, writeText} from '../documents/write-text.ts';
import {plant} from '../queue/testing/plant.ts';
import {makeDossier} from './make-dossier.ts';

const {services, sql, team} = await startApp();

async function scene() {
  const people = await team();
  const sheet = await people.importRows([
    ['Name', 'Town', 'Fee'],
    ['Fen Trust', 'Hull', '900'],
    ['Moor Fund', 'Leeds', ''],
  ]);
  const recordId = sheet.idOf('Fen');
  const call = (name, args, actor = {}) =>
    dispatchInTransaction(services, {...people.editor.actor, ...actor}, {name, args});
  async function accept(packKey: string, item: object, actor = {}) {
    const known = (await sql`select id from findings`).map(({id}) => id);
    await plant(sql, recordId, [{title: '', ...item}], packKey);
    const [{id}] = await sql`select id from findings where id <> all(${known}::text[])`;
    await call('item.accept', {itemId: id}, actor);
    return id;
  }
  const dossier = (request = {}) =>
    inTransaction(services, work =>
      makeDossier(scopeFor(work, people.viewer.actor), sheet.sheetId, parseArgs(DossierRequestSchema, request)),
    );
  const text = async (request = {}) =>
    writeText(await dossier({filter: [{kind: 'records', ids: [recordId]}], ...request}), PLAIN_TEXT).replaceAll(
      '\u202f',
      '',
    );
  return {...people, ...sheet, recordId, call, accept, dossier, text};
}

test('two people’s writing in one summary is merged, or refused with a name', async () => {
  const {recordId, editor, owner, viewer} = await scene();
  const base = 'A small fund. It gives yearly.';
  await editor.call(writeSummary, {recordId, text: base});
  await Promise.all([
    editor.call(writeSummary, {recordId, base, text: 'A large fund. It gives yearly.'}),
    owner.call(writeSummary, {recordId, base, text: 'A small fund. It gives monthly.'}),
  ]);
  await expect(owner.call(writeSummary, {recordId, base, text: 'A tiny fund. It gives yearly.'})).rejects.toThrow(
    /(editor|owner) has changed the same part/,
  );
  await expect(owner.call(writeSummary, {recordId, text: 'Written blind'})).rejects.toThrow('same part');
  expect((await viewer.call(readOrganisation, {recordId})).summary).toBe('A large fund. It gives monthly.');
});

test('a dossier cites each value, line by line, and marks those that no person checked', async () => {
  const {accept, text} = await scene();
  const contact = 'https://fen.example/contact';
  await accept('email', {url: contact, value: 'hello@fen.example', quote: 'Write to hello@fen.example'});
  await accept('phone', {url: contact, value: '01482 000000'}, {rule: 'best above 80'});
  await accept('people', {url: 'https://fen.example/board', value: 'The chair'}, {rule: 'best above 80'});
  await accept('people', {url: 'https://fen.example/staff', value: 'The clerk'});
  await accept('media-mentions', {
    url: 'https://paper.example/fen',
    title: 'Fen Trust doubles its giving',
    publishedAt: '2026-03-04',
  });
  const dossier = await text();
  expect(dossier).toContain(
    'Town: Hull[1]\nFee: 900[1]\nE-mail: hello@fen.example[2]\nPhone: 01482 000000[2] (not checked)',
  );
  expect(dossier).toContain('People: The chair[3] (not checked)\nThe clerk[4]\n');
  expect(dossier).toContain('4 Mar 2026: Fen Trust doubles its giving[5]');
  expect(dossier).toMatch(/1\. The imported list\.\n\n2\. https:\/\/fen\.example\/contact, accessed \d+ \w+ \d{4}\./);
  expect(dossier).toContain('no person has looked at it');
});

test('comments, notes, corrections and unwanted columns stay out of a dossier', async () => {
  const {recordId, sheetId, columnId, accept, call, text, viewer} = await scene();
  await call('comment.add', {recordId, text: 'Slow to answer'});
  await call('item.note', {itemId: await accept('media-mentions', {title: 'A story'}), note: 'Doubtful'});
  await call('cell.set', {recordId, columnId: columnId('Town'), text: 'York'});
  await call('cell.set', {recordId, columnId: columnId('Town'), text: 'Yrok'});
  await call('edit.undo', {sheetId});
  const {happenings} = await viewer.call(readOrganisation, {recordId});
  expect(happenings.map(({title}) => title)).toEqual(['Town changed to York', 'A story']);
  const plain = await text({withoutColumnIds: [columnId('Fee')]});
  expect(plain).toContain('1. Entered by editor');
  expect(plain).not.toMatch(/Slow|Doubtful|Hull|900|not checked/);
  expect(await text({comments: true})).toMatch(/Doubtful.*Slow to answer/s);
  const [{column_id: stories}] = await sql`select column_id from findings where record_id = ${recordId}`;
  expect(await text({withoutColumnIds: [stories]})).not.toContain('A story');
});

test('a view’s dossier gives each organisation its own pages, in the view’s order', async () => {
  const {accept, dossier, columnId} = await scene();
  for (let story = 0; story < 14; story++)
    await accept('media-mentions', {title: `Story ${story}, ${'with a long headline '.repeat(5)}`});
  const document = await dossier({sort: [{columnId: columnId('Name'), descending: true}]});
  const {text: pages} = await extractText(new Uint8Array(await writePdf(services, document)));
  expect(pages.length).toBeLessThanOrEqual(3);
  expect(pages.slice(0, 2).map(page => /^(.+)\nDossier of/m.exec(page)?.[1])).toEqual(['Moor Fund', 'Fen Trust']);
  expect(pages.join()).toContain('And 4 earlier ones');

  const settings = {...services.settings, env: {WINNOW_CHROMIUM: 'off'}};
  await expect(writePdf({...services, settings}, document)).rejects.toThrow('Choose Print');
  await expect(dossier({filter: [{kind: 'search', text: 'nothing like it'}]})).rejects.toThrow('No organisation');
}, 60_000);
