import type {Page} from '@playwright/test';
import type postgres from 'postgres';
import {useEveryFeature} from '../../server/testing/every-feature.ts';

/** Calls a verb as the page's person. */
export async function callAs(page: Pick<Page, 'request'>, verb: string, data: object = {}) {
  const reply = await page.request.post(`/api/verbs/${verb}`, {data, headers: {origin: process.env.WINNOW_URL ?? ''}});
  const {result, error} = await reply.json();
  if (error) throw new Error(`${verb}: ${error.message}`);
  return result;
}

export async function useEveryFeatureAs(page: Pick<Page, 'request'>, sql: postgres.Sql) {
  const {identity} = await (await page.request.get('/api/session')).json();
  return useEveryFeature(identity, (verb, args) => callAs(page, verb, args), sql);
}
