import {Client} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport} from '@modelcontextprotocol/sdk/client/stdio.js';
import type {Page} from '@playwright/test';
import type {Role} from '../zero-schema/core/accounts/roles.ts';
import {VERBS} from '../zero-schema/verbs.ts';
import {callAs} from './support/api.ts';
import {expect, type Member, test} from './support/fixtures.ts';
import {uncheckedZero} from './support/zero-client.ts';

/** The three ways in, each giving "ok" or the code of the refusal. The token is made as a person would make it. */
async function waysIn(page: Page, role: Role) {
  await page.goto('/tokens');
  await page.getByLabel('What it is for').fill('Agent');
  await page.getByRole('combobox', {name: 'Role'}).selectOption(role);
  await page.getByRole('button', {name: 'Make a token'}).click();
  const token = await page.getByLabel(/^Your token/).inputValue();
  const url = process.env.WINNOW_URL ?? '';

  const mcp = new Client({name: 'test', version: '1'});
  await mcp.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: ['bin/winnow.js', 'mcp', '--url', url],
      env: {WINNOW_TOKEN: token},
    }),
  );
  const tool = async (verb: string, args: object) =>
    JSON.parse((await mcp.callTool({name: verb.replaceAll('.', '_'), arguments: args})).content[0].text);
  const rest = async (verb: string, args: object) =>
    (
      await fetch(`${url}/api/v1/verbs/${verb}`, {
        method: 'POST',
        body: JSON.stringify(args),
        headers: {authorization: `Bearer ${token}`},
      })
    ).json();
  const zero = await uncheckedZero(page);
  return {
    mcp,
    tool,
    zero,
    all: async (verb: string, args: object) => [
      await zero.call(verb, args),
      (await rest(verb, args)).error?.code ?? 'ok',
      (await tool(verb, args)).error?.code ?? 'ok',
    ],
    close: () => Promise.all([mcp.close(), zero.close()]),
  };
}

// server/automation/api/verb-matrix.pg.test.ts walks every verb. These cases show that each way in reaches that check.
test("Zero, REST and MCP each refuse a viewer's writes and another workspace's ids", async ({team, newTeam, sql}) => {
  const otherTeam = await newTeam();
  const [owner, viewer, outsider] = [
    await team.join('owner'),
    await team.join('viewer'),
    await otherTeam.join('owner'),
  ];
  async function sampleOf({page}: Member) {
    const {sheetId} = await callAs(page, 'sheet.create_sample');
    await expect.poll(async () => (await callAs(page, 'sheet.get', {sheetId})).status).toBe('ready');
    const [{id}] = await sql`select id from columns where sheet_id = ${sheetId} and name = 'Name'`;
    return {recordId: `${sheetId}-1`, columnId: id};
  }
  const [theirs, own] = await Promise.all([sampleOf(owner), sampleOf(outsider)]);
  const [asViewer, asOutsider] = [await waysIn(viewer.page, 'viewer'), await waysIn(outsider.page, 'owner')];
  const eventCount = async () =>
    (await sql`select from events where workspace_id in (${team.workspaceId}, ${otherTeam.workspaceId})`).length;
  const eventsBefore = await eventCount();

  for (const [caller, verb, args, code] of [
    [asViewer, 'cell.set', {...theirs, text: 'x'}, 'forbidden'],
    [asViewer, 'fire.start', {recordId: theirs.recordId, packKey: 'news-page'}, 'forbidden'],
    [asViewer, 'member.remove', {userId: owner.userId}, 'forbidden'],
    [asViewer, 'token.create', {name: 'Up', role: 'editor'}, 'forbidden'],
    [asOutsider, 'cell.set', {...theirs, text: 'x'}, 'not-found'],
    [asOutsider, 'cell.set', {...own, columnId: theirs.columnId, text: 'x'}, 'not-found'],
    [asOutsider, 'record.get', {recordId: theirs.recordId}, 'not-found'],
    [asOutsider, 'member.reset_password', {userId: owner.userId}, 'not-found'],
  ] as const) {
    expect(await caller.all(verb, args), `${verb} ${JSON.stringify(args)}`).toEqual([code, code, code]);
  }
  expect(await eventCount()).toBe(eventsBefore);

  // The same three ways do work on the caller's own rows.
  const edit = {...own, text: 'Renamed'};
  expect(await asOutsider.all('cell.set', edit)).toEqual(['ok', 'ok', 'ok']);
  const ways =
    await sql`select via from events where workspace_id = ${otherTeam.workspaceId} and verb = 'cell.set' order by created_at`;
  expect(ways.map(({via}) => via)).toEqual(['app', 'rest', 'mcp']);
  expect((await asViewer.tool('record.get', {recordId: theirs.recordId})).result.cells[theirs.columnId]).toBe(
    'Averlock Foundation',
  );
  const offered = async ({mcp}: typeof asViewer) => (await mcp.listTools()).tools.map(({name}) => name);
  expect(await offered(asOutsider)).toHaveLength(VERBS.length);
  expect(await offered(asViewer)).not.toContain('cell_set');
  await Promise.all([asViewer.close(), asOutsider.close()]);
});
