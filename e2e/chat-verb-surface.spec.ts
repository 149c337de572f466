import {Client} from '@modelcontextprotocol/sdk/client/index.js';
import {StdioClientTransport} from '@modelcontextprotocol/sdk/client/stdio.js';
import type {Page} from '@playwright/test';
import type {Role} from '../zero-schema/core/accounts/roles.ts';
import {VERBS} from '../zero-schema/verbs.ts';
import {useEveryFeature} from './support/every-feature.ts';
import {expect, test} from './support/fixtures.ts';
import {idKind, sampleArgs} from './support/sample-args.ts';
import {uncheckedZero} from './support/zero-client.ts';

/** What a viewer may write touches only their own things. The walk gives these other people's ids. */
const PERSONAL = ['notice.dismiss', 'token.create', 'token.revoke', 'view.delete', 'view.save'];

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

test("every verb refuses a viewer's writes and another workspace's ids, through Zero, REST and MCP", async ({
  team,
  newTeam,
  sql,
}) => {
  test.slow();
  const [owner, viewer, outsider] = [
    await team.join('owner'),
    await team.join('viewer'),
    await (await newTeam()).join('owner'),
  ];
  const [theirs, own] = await Promise.all([useEveryFeature(owner.page, sql), useEveryFeature(outsider.page, sql)]);
  const [asViewer, asOutsider] = [await waysIn(viewer.page, 'viewer'), await waysIn(outsider.page, 'owner')];
  const eventCount = async () =>
    (await sql`select from events where workspace_id in (${theirs.workspaceId}, ${own.workspaceId})`).length;
  const eventsBefore = await eventCount();
  const wrong: string[] = [];
  let foreignCalls = 0;

  for (const verb of VERBS) {
    const set = /^(source|extract)\./.test(verb.name) ? 'poolIds' : 'ids';
    const idNames = new Set<string>();
    const argsWith = (isTheirs: (name: string) => boolean) =>
      sampleArgs(verb, name => {
        const kind = idKind(name, theirs[set]);
        if (kind) idNames.add(name);
        return kind && (isTheirs(name) ? theirs : own)[set][kind];
      });
    const allTheirs = argsWith(() => true);

    if (verb.effect !== 'read') {
      const codes = await asViewer.all(
        verb.name,
        verb.name === 'token.create' ? {name: 'Up', role: 'editor'} : allTheirs,
      );
      const expected = PERSONAL.includes(verb.name) ? ['forbidden', 'not-found'] : ['forbidden'];
      if (!codes.every(code => expected.includes(code))) wrong.push(`viewer ${verb.name}: ${codes}`);
    }
    if (idNames.size === 0) continue;
    // First every id is foreign. Then one at a time is, among ids that the caller does own.
    for (const foreign of [undefined, ...(idNames.size > 1 ? idNames : [])]) {
      const codes = await asOutsider.all(verb.name, foreign ? argsWith(name => name === foreign) : allTheirs);
      foreignCalls++;
      if (!codes.every(code => code === 'not-found')) wrong.push(`outsider ${verb.name} ${foreign ?? 'all'}: ${codes}`);
    }
  }
  expect(wrong).toEqual([]);
  expect(foreignCalls).toBeGreaterThan(100);
  expect(await eventCount()).toBe(eventsBefore);

  // The same three ways do work on the caller's own rows.
  const edit = {recordId: own.ids.record, columnId: own.ids.column, text: 'Renamed'};
  expect(await asOutsider.all('cell.set', edit)).toEqual(['ok', 'ok', 'ok']);
  const ways =
    await sql`select via from events where workspace_id = ${own.workspaceId} and verb = 'cell.set' order by created_at`;
  expect(ways.map(({via}) => via)).toEqual(['app', 'rest', 'mcp']);
  expect((await asViewer.tool('record.get', {recordId: theirs.ids.record})).result.cells[theirs.ids.column]).toBe(
    'Averlock Foundation',
  );
  const offered = async ({mcp}: typeof asViewer) => (await mcp.listTools()).tools.map(({name}) => name);
  expect(await offered(asOutsider)).toHaveLength(VERBS.length);
  expect(await offered(asViewer)).not.toContain('cell_set');
  await Promise.all([asViewer.close(), asOutsider.close()]);
});
