import {strFromU8, unzipSync} from 'fflate';
import {expect, onTestFinished, test} from 'vitest';
import {isUnderWay} from '../../../zero-schema/core/mail/mail.ts';
import {configureMail} from '../../../zero-schema/core/mail/verbs.ts';
import {
  createDigest,
  deleteDigest,
  listDigests,
  previewDigest,
  readDigest,
  sendDigest,
  setDigestWebhook,
} from '../../../zero-schema/review/digests/verbs.ts';
import {startMailServer} from '../../core/mail/testing/mail-server.ts';
import {dispatchInTransaction} from '../../core/verbs/dispatch.ts';
import {startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {writeWord} from '../documents/write-word.ts';
import {plant} from '../queue/testing/plant.ts';
import {documentOf} from './past-digests.ts';

const {services, sql, team} = await startApp();
const READER = {name: 'Grants desk', email: 'reader@client.test'};

async function scene() {
  const people = await team();
  const {owner, editor} = people;
  const sheet = await people.importRows([
    ['Name', 'Region'],
    ['Fen Trust', 'North'],
    ['Moor Fund', 'South'],
  ]);
  const {sheetId} = sheet;
  const server = await startMailServer();
  onTestFinished(server.close);
  await owner.call(configureMail, server.settings);
  const call = (name, args, actor = {}) => dispatchInTransaction(services, {...editor.actor, ...actor}, {name, args});
  async function story(name: string, title: string, verb: string | null = 'item.accept', actor = {}) {
    const [itemId] = await plant(sql, sheet.idOf(name), [{title}]);
    if (verb) await call(verb, {itemId}, actor);
    return itemId;
  }
  const settled = (digestId: string) =>
    until(async () => {
      const {deliveries} = await editor.call(readDigest, {digestId});
      return deliveries.some(isUnderWay) ? undefined : deliveries;
    });
  const make = async (draft = {}) => (await editor.call(createDigest, {sheetId, ...draft})).digestId;
  const preview = (draft = {}) => editor.call(previewDigest, {sheetId, ...draft});
  return {...people, ...sheet, server, call, story, settled, make, preview};
}

test('a digest holds only what a person kept, and its notes only when asked', async () => {
  const {story, preview, call, make} = await scene();
  await expect(make()).rejects.toThrow('nothing to put in a digest');
  const itemId = await story('Fen', 'Accepted by a person');
  await call('item.note', {itemId, note: 'Between ourselves'});
  await story('Fen', 'Kept as context', 'item.keep_context');
  await story('Fen', 'Still pending', null);
  await story('Moor', 'Thrown away', 'item.discard');
  await story('Moor', 'Accepted by a rule', 'item.accept', {rule: 'best above 80'});
  const shown = await preview();
  expect(shown).toMatchObject({entries: 2, organisations: 1, unchecked: 1});
  expect(shown.html).toMatch(/Fen Trust.*Kept as context.*Accepted by a person/s);
  expect(shown.html).not.toMatch(/pending|Thrown|rule|Moor|ourselves/);
  expect((await preview({notes: true})).html).toContain('Between ourselves');
});

test('each view gets its own selection, once, and a digest that went nowhere gives its findings back', async () => {
  const {sheetId, columnId, story, preview, make, call, editor, owner} = await scene();
  const filter = [{kind: 'contains', columnId: columnId('Region'), text: 'North'}];
  const definition = {bundleKey: 'news-page', filter, sort: [], allColumns: true};
  const {viewId} = await call('view.save', {sheetId, name: 'Northern client', shared: false, definition});
  await story('Fen', 'First');
  await story('Moor', 'Southern');
  await expect(owner.call(previewDigest, {sheetId, viewId})).rejects.toThrow('no such view');
  const shown = await preview({viewId});
  expect(shown).toMatchObject({entries: 1, title: expect.stringContaining('Northern client')});
  await story('Fen', 'Second');
  await expect(make({viewId, seen: shown.seen})).rejects.toThrow('It would now hold 2 updates');

  const both = await Promise.allSettled([make({viewId}), make({viewId})]);
  expect(both.map(({status}) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect([
    (await preview({viewId})).entries,
    (await preview()).entries,
    (await preview({viewId, keptSince: 0})).entries,
  ]).toEqual([0, 3, 2]);
  const [{id: digestId}] = (await editor.call(listDigests, {sheetId})).digests;
  await editor.call(deleteDigest, {digestId});
  expect((await preview({viewId})).entries).toBe(2);
});

test('each recipient gets HTML and plain text once, however often Send is pressed', async () => {
  const {sheetId, story, make, editor, settled, server, preview} = await scene();
  await story('Fen', 'Spring round opens');
  const digestId = await make({title: 'Funders in May', introduction: 'Dear all,\n\nTwo things.'});
  const recipients = [READER, {...READER, email: 'READER@client.test'}, {email: 'nobody@client.test'}];
  const presses = await Promise.allSettled([1, 2].map(() => editor.call(sendDigest, {digestId, recipients})));
  expect(presses.map(({status}) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect((await settled(digestId)).map(({status}) => status)).toEqual(['failed', 'sent']);
  await expect(editor.call(sendDigest, {digestId, recipients: [READER]})).rejects.toThrow('has already gone');
  await expect(editor.call(deleteDigest, {digestId})).rejects.toThrow('is kept');
  const words = expect.stringMatching(/Two things\..*Fen Trust.*Spring round opens/s);
  expect(server.received).toMatchObject([
    {subject: 'Funders in May', text: words, html: words, to: {value: [{name: 'Grants desk'}]}},
  ]);
  expect(server.received[0].text).toContain('https://nowhere.example/');
  expect((await editor.call(listDigests, {sheetId})).digests).toMatchObject([{entries: 1, sent: 1, troubled: 1}]);
  expect((await preview()).lastRecipients).toHaveLength(2);
});

test('an interrupted send may have gone, and only a person in the app sends it again', async () => {
  const {story, make, call, settled, server} = await scene();
  const itemId = await story('Fen', 'Spring round opens');
  const args = {digestId: await make(), recipients: [READER]};
  await expect(call('digest.send', args, {via: 'workflow', userId: null})).rejects.toThrow();
  server.state.hangsUp = true;
  await call('digest.send', args);
  expect(await settled(args.digestId)).toMatchObject([{status: 'unsure'}]);
  server.state.hangsUp = false;
  await expect(call('digest.send', args)).rejects.toThrow('may already have gone');
  await expect(call('digest.send', {...args, again: true}, {via: 'mcp'})).rejects.toThrow('Only a person');
  expect(server.received).toHaveLength(1);
  await call('digest.send', {...args, again: true});
  expect(await settled(args.digestId)).toMatchObject([{status: 'sent'}, {status: 'unsure'}]);

  await call('item.discard', {itemId});
  await expect(call('digest.send', {...args, again: true})).rejects.toThrow('“Spring round opens” is no longer kept');
});

test.each([
  [200, 'sent'],
  [404, 'failed'],
  [502, 'unsure'],
  [0, 'unsure'],
])('a webhook that answers %i is asked once, and the digest is %s', async (code, status) => {
  const {sheetId, story, make, owner, editor, settled} = await scene();
  const hook = await startMockSite((_, response) => (code ? response.writeHead(code).end() : response.destroy()));
  onTestFinished(hook.close);
  await story('Fen', 'Hello <!channel>');
  const digestId = await make();
  await expect(editor.call(sendDigest, {digestId, webhook: true})).rejects.toThrow('no webhook');
  await owner.call(setDigestWebhook, {sheetId, url: hook.url});
  await editor.call(sendDigest, {digestId, webhook: true});
  expect(await settled(digestId)).toMatchObject([{status, email: null}]);
  expect(hook.requests.map(({body}) => JSON.parse(body).text)).toEqual([
    expect.stringMatching(/\*Fen Trust\*\n\n<https:\S+\|Hello &lt;!channel&gt;>/),
  ]);
});

test('a past digest stays as it was, and its text is text in every format', async () => {
  const {story, make, editor, call, idOf, columnId} = await scene();
  await story('Fen', '<img src=x> [a](b) *c*');
  const digestId = await make({introduction: '# Not a heading\u0007\n1. Not a list'});
  await call('cell.set', {recordId: idOf('Fen'), columnId: columnId('Name'), text: 'Renamed'});
  const {digest, html, markdown} = await editor.call(readDigest, {digestId});
  expect(html).not.toContain('<img');
  expect(markdown).toContain('## Fen Trust');
  expect(markdown).toContain(String.raw`\<img src=x\> \[a\](b) \*c\*`);
  expect(markdown).toMatch(/^\\# Not a heading +\n1\\\. Not a list$/m);
  const word = strFromU8(unzipSync(await writeWord(await documentOf(sql, digest)))['word/document.xml']);
  expect(word).toContain('&lt;img src=x&gt;');
  expect(word).not.toContain('\u0007');
});

test('erasing a record stops the waiting mail that tells of it, and no other', async () => {
  const {owner, sheetId, idOf, server, story, call, make, settled} = await scene();
  await story('Fen', 'About the fen');
  await story('Moor', 'About the moor');
  const digestId = await make();
  const queue = `deliveries:${owner.actor.workspaceId}`;
  await sql`insert into graphile_worker._private_job_queues (queue_name, locked_at, locked_by) values (${queue}, now(), 'test')`;
  await call('digest.send', {digestId, recipients: [READER]});
  for (const name of ['Fen', 'Moor']) await call('comment.add', {recordId: idOf(name), text: '@owner please ring'});
  await call('record.archive', {sheetId, recordIds: [idOf('Fen')]});
  await call('record.erase', {sheetId, recordIds: [idOf('Fen')]}, owner.actor);
  await sql`select graphile_worker.force_unlock_workers(array['test'])`;

  expect(await settled(digestId)).toMatchObject([{status: 'failed', problem: expect.stringContaining('erased')}]);
  await call('digest.send', {digestId, recipients: [READER]});
  await settled(digestId);
  expect(server.received.map(({text}) => text.match(/Fen Trust|Moor Fund/g))).toEqual([['Moor Fund'], ['Moor Fund']]);
});
