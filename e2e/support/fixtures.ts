import {type BrowserContext, test as base, expect, type Page} from '@playwright/test';
import postgres from 'postgres';
import {createInvitation, createWorkspace} from '../../server/core/accounts/workspaces.ts';
import type {Role} from '../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../zero-schema/core/ids.ts';

export {expect};

export const PASSWORD = 'a long enough password';

export type Member = {page: Page; name: string; email: string; userId: string};

export type Team = {
  workspaceId: string;
  /** A new member, signed in, in a browser of their own, on the list of sheets. */
  join(role: Role, name?: string): Promise<Member>;
};

type Fixtures = {
  /** A browser with nobody signed in. Any error on any of its pages fails the test. */
  newPage(): Promise<Page>;
  newTeam(): Promise<Team>;
  team: Team;
};

export const test = base.extend<Fixtures, {sql: postgres.Sql}>({
  sql: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures that are needed from this pattern
    async ({}, use) => {
      const sql = postgres(process.env.DATABASE_URL ?? '', {max: 2});
      await use(sql);
      await sql.end();
    },
    {scope: 'worker'},
  ],

  async newPage({browser}, use) {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async () => {
      const context = await browser.newContext({permissions: ['clipboard-read', 'clipboard-write']});
      contexts.push(context);
      context.on('weberror', error => errors.push(error.error().stack ?? error.error().message));
      context.on('console', message => {
        if (/^AG Grid: |Content Security Policy/.test(message.text())) errors.push(message.text());
      });
      return context.newPage();
    });
    await Promise.all(contexts.map(context => context.close()));
    expect(errors).toEqual([]);
  },

  async newTeam({sql, newPage}, use) {
    const publicUrl = process.env.WINNOW_URL ?? '';
    await use(async () => {
      const workspaceId = await createWorkspace(sql, 'Test');
      return {
        workspaceId,
        async join(role, name = role.charAt(0).toUpperCase() + role.slice(1)) {
          const {link} = await createInvitation(sql, {publicUrl}, {workspaceId, role, createdBy: null});
          const page = await newPage();
          const email = `${randomId().toLowerCase()}@team.test`;
          const data = {token: link.split('#')[1], name, email, password: PASSWORD};
          await expect(await page.request.post('/api/join', {data, headers: {origin: publicUrl}})).toBeOK();
          const {identity} = await (await page.request.get('/api/session')).json();
          await page.goto('/');
          return {page, name, email, userId: identity.userId};
        },
      };
    });
  },

  team: async ({newTeam}, use) => use(await newTeam()),
});
