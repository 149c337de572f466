import {once} from 'node:events';
import {expect, test} from 'vitest';
import {WebSocket} from 'ws';
import {removeMember} from '../../../zero-schema/core/accounts/verbs.ts';
import {
  MAX_MESSAGE_BYTES,
  type Peer,
  PRESENCE_PATH,
  type Whereabouts,
} from '../../../zero-schema/sheets/team/presence.ts';
import {serve} from '../../core/accounts/testing/serve.ts';
import {startApp, until} from '../../testing/app.ts';

const app = await startApp();
// Two servers, which share nothing of presence but Postgres.
const [east, west] = [await serve(app.services), await serve(app.services)];

const on = (recordId: string): Whereabouts => ({
  bundleKey: 'news-page',
  allColumns: false,
  cursor: {recordId, columnId: 'name'},
  selection: null,
  openId: null,
  itemId: null,
  typing: false,
});

async function openTab({origin}: {origin: string}, sheetId: string, {cookie}: {cookie: string}) {
  const socket = new WebSocket(`${origin}${PRESENCE_PATH}${sheetId}`, {origin, headers: {cookie}});
  const peers = new Map<string, Peer>();
  socket.on('message', data => {
    const {peer, gone} = JSON.parse(String(data));
    if (peer) peers.set(peer.id, peer);
    else peers.delete(gone);
  });
  const closed = new Promise(resolve => socket.on('close', resolve));
  await once(socket, 'open');
  const sees = (recordId: string) =>
    until(() => [...peers.values()].find(({place}) => place.cursor?.recordId === recordId));
  return {socket, peers, closed, sees, say: (place: unknown) => socket.send(JSON.stringify(place))};
}

async function twoPeople() {
  const team = await app.team();
  const {sheetId} = await team.importRows([['Name'], ['Heron Trust']]);
  const [editor, viewer] = [await east.join(team.workspaceId, 'editor'), await east.join(team.workspaceId, 'viewer')];
  return {team, sheetId, editor, viewer};
}

test('a place reaches the sheet on another server, latecomers included, under the name the server knows', async () => {
  const {team, sheetId, editor, viewer} = await twoPeople();
  const elsewhere = await openTab(west, (await team.importRows([['Name'], ['Otter Fund']])).sheetId, viewer);
  const first = await openTab(east, sheetId, editor);
  first.say({...on('r1'), userId: viewer.userId});
  const second = await openTab(west, sheetId, viewer);
  expect(await second.sees('r1')).toEqual(expect.objectContaining({userId: editor.userId, place: on('r1')}));

  for (let row = 2; row <= 500; row++) first.say(on(`r${row}`));
  await second.sees('r500');
  expect([first.peers.size, elsewhere.peers.size]).toEqual([0, 0]);
  first.socket.close();
  await until(() => second.peers.size === 0);
});

test('a message of the greatest size gets through, and a larger or malformed one closes the socket', async () => {
  const {sheetId, editor, viewer} = await twoPeople();
  const watcher = await openTab(west, sheetId, viewer);
  const withRows = (count: number) => ({...on('big'), selection: {recordIds: Array(count).fill('r'), columnIds: []}});
  const most = Math.floor((MAX_MESSAGE_BYTES - JSON.stringify(withRows(0)).length) / 4);
  const tab = await openTab(east, sheetId, editor);
  tab.say(withRows(most));
  await watcher.sees('big');
  tab.say(withRows(most + 2));
  expect(await tab.closed).toBe(1009);

  for (const text of ['{', 'null', JSON.stringify(on('"] {}'))]) {
    const bad = await openTab(east, sheetId, editor);
    bad.socket.send(text);
    expect(await bad.closed).toBe(1008);
  }
  await until(() => watcher.peers.size === 0);
});

test('strangers are kept out, and a removed member is put out', async () => {
  const {team, sheetId, editor, viewer} = await twoPeople();
  const stranger = await east.join((await app.team()).workspaceId, 'owner');
  await expect(openTab(east, sheetId, stranger)).rejects.toThrow('404');
  await expect(openTab(east, sheetId, {cookie: ''})).rejects.toThrow('401');

  const [leaving, staying] = [await openTab(west, sheetId, editor), await openTab(east, sheetId, viewer)];
  leaving.say(on('r1'));
  await staying.sees('r1');
  await team.owner.call(removeMember, {userId: editor.userId});
  await leaving.closed;
  await until(() => staying.peers.size === 0);
  await expect(openTab(west, sheetId, editor)).rejects.toThrow('401');
});
