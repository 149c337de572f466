import {join} from 'node:path';
import {afterAll, expect, test} from 'vitest';
import {SOURCE_PAGES} from '../../connectors/sample/ground-truth.ts';
import {zql} from '../../zero-schema/schema.ts';
import * as verbs from '../../zero-schema/sources/verbs.ts';
import {startMockModel} from '../enrich/models/testing/mock-model.ts';
import {tempFolder} from '../ops/launcher/testing/temp-folder.ts';
import {storeUpload} from '../sheets/import/uploads.ts';
import {startApp, until} from '../testing/app.ts';
import {exportPool} from './archive/export-pool.ts';
import {readFolder, writeFolder} from './archive/folder.ts';
import {readFiles} from './archive/read-files.ts';
import {zipFiles} from './archive/zip.ts';
import {samplePool, watchPool} from './testing/pool.ts';

const app = await startApp();
const model = await startMockModel();
afterAll(model.close);
const {accessible, pdf, paywalled, missing, swapped} = SOURCE_PAGES;
const TRUE_WORDS = 'Short grants make everyone nervous';

/** Two citable sources, one internal, one rejected, and a section that nothing serves. */
async function curated() {
  const team = await app.team();
  const {owner} = team;
  const pool = await samplePool(app, owner);
  const {sheetId} = pool;
  await owner.call(verbs.promoteSources, {sheetId});
  for (const page of ['accessible', 'pdf'] as const) {
    const recordId = await pool.id(page);
    await owner.call(verbs.editSource, {
      recordId,
      sensitivity: 'citable_externally',
      sections: ['Costs'],
      note: 'a: "b"\n---\n:::',
    });
  }
  await owner.call(verbs.rankSource, {recordId: await pool.id('accessible'), section: 'Costs', beforeId: null});
  await owner.call(verbs.rejectSource, {recordId: await pool.id('swapped'), note: 'Another article'});
  await owner.call(verbs.configurePool, {sheetId, sections: ['Costs', 'Risks'], howBuilt: '# One answer\n---'});
  return {...team, pool, sheetId};
}

test('extracts live in the body, and a quote that the text lacks is flagged and kept from the corpus', async () => {
  const {owner, pool, sheetId} = await curated();
  const recordId = await pool.id('accessible');
  const add = (kind, text, more = {}) => owner.call(verbs.addExtract, {recordId, kind, text, ...more});
  expect((await add('quote', `“${TRUE_WORDS.toLowerCase()}…”`)).found).toBe(true);
  await add('stat', 'Two thirds: 66%', {metric: 'retention "6m"', value: '66'});
  const invented = await add('quote', 'Long grants make everyone lazy');
  await add('reference', 'Groundwork (2026).');
  const {extracts} = await owner.call(verbs.readSourceText, {recordId});
  expect(extracts.map(({kind, found}) => [kind, found])).toEqual([
    ['quote', true],
    ['quote', false],
    ['stat', null],
    ['reference', null],
  ]);
  const {gate, citeId} = await pool.get('accessible');
  expect(gate.body).toContain(`Groundwork (2026).[^${citeId}]\n:::\n\n[^${citeId}]: `);
  expect(JSON.stringify(await owner.call(verbs.readCorpus, {sheetId}))).not.toContain('lazy');
  await owner.call(verbs.removeExtract, {recordId, extract: invented.id});
  expect((await owner.call(verbs.readSourceText, {recordId})).extracts).toHaveLength(3);
});

test('an export written to a folder restores the pool, PDF and all', async () => {
  const {owner, pool, sheetId, workspaceId} = await curated();
  await owner.call(verbs.addExtract, {recordId: await pool.id('pdf'), kind: 'claim', text: ':::\n--- "x": y'});
  await pool.searched(await owner.call(verbs.searchSources, {sheetId, query: 'night shelter: costs & "risks"?'}));
  const {files} = await exportPool(app.services, owner.actor, sheetId, 'internal');
  const paths = [...files.keys()];
  expect(paths).toContainEqual(expect.stringMatching(/^\d{4}-\d\d-\d\d_night-shelter-costs-risks\/_search\.md$/));
  expect(Buffer.from(files.get(paths.find(path => path.endsWith('.pdf')))).toString('latin1')).toMatch(/^%PDF-/);
  const index = Buffer.from(files.get('Sources.md')).toString();
  expect(index).toMatch(/## How built[\s\S]*## Examined and rejected[\s\S]*Another article[\s\S]*## Gaps[\s\S]*Risks/);

  const folder = join(tempFolder(), 'pool');
  await writeFolder(folder, files);
  await expect(writeFolder(folder, files)).rejects.toThrow('not empty');
  const uploadId = await storeUpload(app.sql, workspaceId, 'pool.zip', zipFiles(await readFolder(folder)));
  const copy = await watchPool(app, owner, (await owner.call(verbs.restorePool, {uploadId})).sheetId);
  expect(await copy.corpus('internal', 'Costs')).toEqual([pdf.title, accessible.title]);
  const again = await exportPool(app.services, owner.actor, copy.sheetId, 'internal');
  // A restored search has a new id, and the pool a new date.
  const comparable = ({createdAt: _, ...snapshot}) =>
    JSON.parse(snapshot.searches.reduce((text, {id}, at) => text.replaceAll(id, at), JSON.stringify(snapshot)));
  expect(comparable(readFiles(again.files))).toEqual(comparable(readFiles(files)));
});

test('an external export names nothing but the citable corpus', async () => {
  const {owner, sheetId} = await curated();
  const {files} = await exportPool(app.services, owner.actor, sheetId, 'external');
  const everything = [...files].map(([path, bytes]) => path + Buffer.from(bytes)).join('');
  expect(
    readFiles(files)
      .sources.map(({fields}) => fields.url)
      .sort(),
  ).toEqual([accessible.url, pdf.url]);
  for (const hidden of [
    paywalled.url,
    paywalled.title,
    swapped.url,
    missing.url,
    'Another article',
    'most often overlooked',
    (await app.db.run(zql.members.where('id', owner.userId).one())).name,
  ]) {
    expect(everything).not.toContain(hidden);
  }
});

test('a draft is checked for its citations and quotations', async () => {
  const {viewer, pool, sheetId} = await curated();
  const {citeId} = await pool.get('accessible');
  const text = [
    `“${TRUE_WORDS}”, they say.[^${citeId}]`,
    `It adds that "reserves would cover about four years" ([report](${pdf.url}?utm_source=x)).`,
    `Overheads matter [1], as do [endowments](${swapped.url}) and ${missing.url}.`,
    'See [this](https://elsewhere.example/a) and that.[^0badc0de]',
    `[1]: ${paywalled.url}`,
  ].join('\n\n');
  const kinds = async audience =>
    (await viewer.call(verbs.checkDraft, {sheetId, text, audience})).findings.map(({line, kind}) => `${line} ${kind}`);
  const forAll = ['3 misquoted', '5 rejected', '5 dead', '7 outside', '7 unknown'];
  expect(await kinds('internal')).toEqual(forAll);
  expect(await kinds('external')).toEqual(forAll.toSpliced(1, 0, '5 internal'));
});

test('a model drafts from the corpus alone, and what it invents needs a source', async () => {
  const {owner, pool, sheetId, workspaceId} = await curated();
  const request = {sheetId, section: 'Costs', audience: 'external'} as const;
  await expect(owner.call(verbs.draftSection, request)).rejects.toThrow('No model');
  await model.useIn(app.sql, workspaceId);
  await expect(owner.call(verbs.draftSection, {...request, section: 'Risks'})).rejects.toThrow('no source');
  const {citeId} = await pool.get('accessible');
  model.answerWith(
    () =>
      `Grants are short.[^${citeId}] Most fail.[^12345678] See [a study](https://made-up.example/x).\n\n"Nobody ever said these words"[^${citeId}]\n\n[^${citeId}]: https://made-up.example/y`,
  );
  const {draftId} = await owner.call(verbs.draftSection, request);
  const draft = await until(() =>
    app.db.run(zql.sourceDrafts.where('id', draftId).where('status', '!=', 'writing').one()),
  );
  expect(draft.text).toContain(
    `Grants are short.[^${citeId}] Most fail.**[needs source]** See a study **[needs source]**.`,
  );
  expect(draft.text).not.toContain('made-up');
  expect(draft.findings.map(({kind}) => kind)).toEqual(['unknown', 'unknown', 'misquoted']);
  const [{body, prompt}] = model.asked;
  expect(JSON.parse(body).tools).toBeUndefined();
  expect(JSON.parse(prompt).sources.map(({title, rank}) => [title, rank])).toEqual([
    [pdf.title, 1],
    [accessible.title, 2],
  ]);
});

test('a draft is given the passage on its subject, however deep in a long source', async () => {
  const {owner, pool, sheetId, workspaceId} = await curated();
  await model.useIn(app.sql, workspaceId);
  const text = `${'The trustees met and approved the minutes.\n\n'.repeat(4000)}The cost of rent doubled.`;
  await app.sql`update source_texts set text = ${text} where id = ${await pool.id('accessible')}`;
  const {draftId} = await owner.call(verbs.draftSection, {sheetId, section: 'Costs'});
  await until(() => app.db.run(zql.sourceDrafts.where('id', draftId).where('status', '!=', 'writing').one()));
  expect(JSON.parse(model.asked.at(-1).prompt).sources[1].text).toMatch(/\[…\]\nThe cost of rent doubled\.$/);
});

test('internal sources stay in unless asked for, and an export with nothing citable says why', async () => {
  const {owner, sheetId} = await curated();
  const {index, internalLeftOut} = await owner.call(verbs.readCorpus, {sheetId});
  expect(index.map(({sensitivity}) => sensitivity)).toEqual(['citable_externally', 'citable_externally']);
  const {leftOut} = await exportPool(app.services, owner.actor, sheetId, 'external');
  expect([internalLeftOut > 0, leftOut]).toEqual([true, expect.stringContaining(`${internalLeftOut} internal source`)]);

  const fresh = await samplePool(app, owner);
  const citable = () => exportPool(app.services, owner.actor, fresh.sheetId, 'external');
  await expect(citable()).rejects.toThrow('Add a verified source');
  await owner.call(verbs.promoteSources, {sheetId: fresh.sheetId});
  await expect(citable()).rejects.toThrow(/are Internal.*Citable/);
});

test('a broken quotation is shown, and flagged when it gains a negation, as is a figure that cites nothing', async () => {
  const {owner, pool, sheetId} = await curated();
  const {citeId, id: recordId} = await pool.get('accessible');
  const text = `“Short grants … everyone nervous”[^${citeId}]\n\n“Short grants [never] make everyone nervous”[^${citeId}]\n\nCosts rose 40%.`;
  expect((await owner.call(verbs.checkDraft, {sheetId, text})).findings).toMatchObject([
    {kind: 'quote-altered', message: 'It leaves out “make”.'},
    {kind: 'quote-distorted'},
    {kind: 'figure-uncited', line: 5},
  ]);
  const quote = {recordId, kind: 'quote', text: 'Short grants [never] make everyone'} as const;
  expect(await owner.call(verbs.addExtract, quote)).toMatchObject({found: false, changes: 'It puts in “never”.'});
});

test('a pool keeps its draft, and refuses a save over a colleague’s', async () => {
  const {owner, editor, sheetId} = await curated();
  await owner.call(verbs.saveDraft, {sheetId, text: 'Mine', seen: 0});
  await expect(editor.call(verbs.saveDraft, {sheetId, text: 'Theirs', seen: 0})).rejects.toThrow('meanwhile');
  expect(await app.db.run(zql.sourcePools.where('id', sheetId).one())).toMatchObject({draft: 'Mine'});
});

test('a file can be checked on the sample web only', async () => {
  const {owner, workspaceId} = await app.team();
  const uploadId = await storeUpload(app.sql, workspaceId, 'list.txt', Buffer.from(accessible.url));
  const {sheetId, added} = await owner.call(verbs.createSamplePool, {uploadId});
  expect([added, (await app.db.run(zql.sheets.where('id', sheetId).one()))?.isSample]).toEqual([1, true]);
});

test('a file is read in the encoding that is chosen', async () => {
  const {owner, workspaceId} = await app.team();
  const uploadId = await storeUpload(app.sql, workspaceId, 'list.txt', Buffer.from(accessible.url, 'utf16le'));
  expect(await owner.call(verbs.createSamplePool, {uploadId, encoding: 'UTF-16LE'})).toMatchObject({added: 1});
  await expect(owner.call(verbs.createSamplePool, {uploadId, encoding: 'runes'})).rejects.toThrow('encoding runes');
});
