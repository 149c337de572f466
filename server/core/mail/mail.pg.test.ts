import {execFileSync} from 'node:child_process';
import {getCACertificates, setDefaultCACertificates} from 'node:tls';
import {expect, onTestFinished, test} from 'vitest';
import {invite, resetPassword} from '../../../zero-schema/core/accounts/verbs.ts';
import {isUnderWay} from '../../../zero-schema/core/mail/mail.ts';
import {configureMail, readMail, removeMail, testMail} from '../../../zero-schema/core/mail/verbs.ts';
import {addComment} from '../../../zero-schema/sheets/team/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {holdDeliveries} from './deliveries.ts';
import {mailTask} from './queue-mail.ts';
import {sendMail} from './smtp.ts';
import {MAIL_PASSWORD, startMailServer} from './testing/mail-server.ts';

const {services, sql, team} = await startApp();

async function scene(options = {}) {
  const people = await team();
  const server = await startMailServer(options);
  onTestFinished(server.close);
  const latest = () =>
    until(async () => {
      const [delivery] = (await people.owner.call(readMail, {})).deliveries;
      return delivery && !isUnderWay(delivery) ? delivery : undefined;
    });
  const configure = (changes = {}) => people.owner.call(configureMail, {...server.settings, ...changes});
  const tryIt = (email = 'reader@client.test') => people.owner.call(testMail, {email}).then(latest);
  return {...people, server, latest, configure, tryIt};
}

test('a test message arrives, and the password is in no table, event or answer', async () => {
  const {owner, server, configure, tryIt} = await scene();
  await expect(tryIt()).rejects.toThrow('Mail is not set up');
  await configure();
  expect(await tryIt()).toMatchObject({status: 'sent', purpose: 'test'});
  expect(server.received).toMatchObject([
    {subject: 'A test from Winnow', recipients: ['reader@client.test'], from: {value: [{name: 'Research desk'}]}},
  ]);
  const kept = [
    await sql`select * from mail_settings`,
    await sql`select * from events`,
    await owner.call(readMail, {}),
  ];
  expect(JSON.stringify(kept)).not.toContain(MAIL_PASSWORD);
  await owner.call(removeMail, {});
  expect((await owner.call(readMail, {})).settings).toBeNull();
});

test('the password stays for the same server and user, and follows to no other', async () => {
  const {configure, tryIt} = await scene();
  await configure();
  await configure({password: undefined, mentions: false});
  expect((await tryIt()).status).toBe('sent');
  await expect(configure({password: undefined, user: 'other'})).rejects.toThrow('Enter the password of other');
  const elsewhere = {host: 'smtp.elsewhere.test', password: undefined};
  await expect(configure({...elsewhere, security: 'tls'})).rejects.toThrow('Enter the password');
  await expect(configure({...elsewhere, password: 'x'})).rejects.toThrow('Without encryption');
});

test('each way of failing names its cause', async () => {
  const {server, configure, tryIt} = await scene();
  const failure = words => ({status: 'failed', problem: expect.stringContaining(words)});
  await configure();
  expect(await tryIt('nobody@client.test')).toMatchObject(failure('No such mailbox'));
  await configure({password: 'mistyped'});
  expect(await tryIt()).toMatchObject(failure('did not accept the user name and password'));
  await configure({security: 'tls'});
  expect(await tryIt()).toMatchObject(failure('No secure connection'));
  expect(server.received).toEqual([]);
});

test.each(['starttls', 'tls'])('with %s, a server gets mail only once its certificate is trusted', async security => {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=mail';
  const pem = execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.2'], {
    stdio: 'pipe',
  }).toString();
  const cert = pem.slice(pem.indexOf('-----BEGIN CERTIFICATE'));
  const {server, configure, tryIt} = await scene({key: pem, cert, secure: security === 'tls'});
  await configure({security});
  expect(await tryIt()).toMatchObject({status: 'failed', problem: expect.stringContaining('No secure connection')});
  expect(server.received).toEqual([]);
  const usual = getCACertificates();
  onTestFinished(() => setDefaultCACertificates(usual));
  setDefaultCACertificates([cert]);
  expect(await tryIt()).toMatchObject({status: 'sent', problem: null});
});

test('STARTTLS is never given up for a server that lacks it', async () => {
  const {server, configure, tryIt} = await scene();
  await configure({security: 'starttls'});
  expect((await tryIt()).problem).toContain('No secure connection');
  expect(server.received).toEqual([]);
});

test('a private address that is not allowed gets no connection, by number or by name', async () => {
  const {server, configure, tryIt} = await scene({host: '127.0.0.1'});
  await expect(configure()).rejects.toThrow(`add 127.0.0.1:${server.settings.port} to WINNOW_ALLOW_HOSTS`);
  await configure({host: 'localhost', security: 'starttls'});
  expect((await tryIt()).problem).toContain('WINNOW_ALLOW_HOSTS');
  expect(server.state.connections).toBe(0);
});

test('text cannot add a header or a recipient', async () => {
  const {server, configure, tryIt} = await scene();
  const extra = '\r\nBcc: other@client.test';
  await expect(configure({from: {name: `Desk${extra}`, email: 'desk@team.test'}})).rejects.toThrow('one line');
  await expect(tryIt('a@client.test, b@client.test')).rejects.toThrow('is not an e-mail address');
  const to = {name: `Café "A", <other@client.test>${extra}`, email: 'reader@client.test'};
  await sendMail({...server.settings, mentions: true}, {to, subject: `Über${extra}`, text: '.\n'}, '127.0.0.2');
  const [mail] = server.received;
  expect(mail).toMatchObject({recipients: ['reader@client.test'], subject: 'Über Bcc: other@client.test'});
  expect(mail.to.value).toHaveLength(1);
  expect(mail.headers.has('bcc')).toBe(false);
});

test('an interrupted message may have gone, and no job sends it again', async () => {
  const {server, configure, tryIt, latest} = await scene();
  await configure();
  server.state.hangsUp = true;
  const {id, status} = await tryIt();
  expect(status).toBe('unsure');

  const runAgain = () =>
    mailTask.run({deliveryId: id}, {services, isLast: false, signal: new AbortController().signal});
  await runAgain();
  // As a worker leaves it when it is killed.
  await sql`update deliveries set status = 'sending' where id = ${id}`;
  await runAgain();
  expect(await latest()).toMatchObject({status: 'unsure', problem: expect.stringContaining('interrupted')});
  await sql`update deliveries set status = 'queued' where id = ${id}`;
  await holdDeliveries(sql);
  await runAgain();
  expect(await latest()).toMatchObject({status: 'unsure', problem: expect.stringContaining('backup')});
  expect(server.state.connections).toBe(1);
});

test('an invitation and a password link go by mail when asked, and are not kept', async () => {
  const {owner, editor, server, configure, latest} = await scene();
  await expect(owner.call(invite, {role: 'editor', email: 'new@team.test'})).rejects.toThrow('not set up');
  await configure();
  await owner.call(invite, {role: 'viewer'});
  const invitation = await owner.call(invite, {role: 'editor', email: 'new@team.test'});
  await latest();
  const reset = await owner.call(resetPassword, {userId: editor.userId, byMail: true});
  await latest();
  expect(server.received).toMatchObject([
    {recipients: ['new@team.test'], text: expect.stringContaining(invitation.link)},
    {recipients: [`${editor.userId.toLowerCase()}@team.test`], text: expect.stringContaining(reset.link)},
  ]);
  expect(await sql`select from deliveries where sealed is not null`).toHaveLength(0);
});

test('a mention is mailed with a link, unless an owner has switched that off', async () => {
  const {owner, editor, importRows, server, configure, latest} = await scene();
  const [recordId] = (await importRows([['Name'], ['Fen Trust']])).recordIds;
  const mention = (text: string) => owner.call(addComment, {recordId, text: `@editor ${text}`});
  await mention('before there is mail');
  await configure({mentions: false});
  await mention('while it is off');
  await configure();
  await mention('please ring them');
  await latest();
  expect(server.received).toMatchObject([
    {
      recipients: [`${editor.userId.toLowerCase()}@team.test`],
      text: expect.stringMatching(/Fen Trust.*please ring them.*record=/s),
    },
  ]);
});
