import type {Page} from '@playwright/test';
import type postgres from 'postgres';
import {PROGRESS_HEADER} from '../../zero-schema/core/progress.ts';
import type {Verb} from '../../zero-schema/core/verbs/verb.ts';

/** Keeps the next call of a verb at a share of its work, as a long sheet would, until the function that it returns is called. */
export async function holdAtShare(sql: postgres.Sql, by: {page: Page; userId: string}, verb: Verb, share: number) {
  const {promise: released, resolve: release} = Promise.withResolvers<void>();
  await by.page.route(
    `**/api/verbs/${verb.name}`,
    async route => {
      const id = route.request().headers()[PROGRESS_HEADER];
      await sql`insert into request_progress (user_id, id, share) values (${by.userId}, ${id}, ${share})`;
      await released;
      await route.continue();
    },
    {times: 1},
  );
  return release;
}
