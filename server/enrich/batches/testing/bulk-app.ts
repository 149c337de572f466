import {onTestFinished} from 'vitest';
import type {ArgsOf} from '../../../../zero-schema/core/verbs/verb.ts';
import {startBatch} from '../../../../zero-schema/enrich/batches/verbs.ts';
import {configureConnector} from '../../../../zero-schema/enrich/connectors/verbs.ts';
import {storePack} from '../../../../zero-schema/enrich/packs/verbs.ts';
import type {Pack} from '../../../../zero-schema/sheets/targets/pack.ts';
import {callVerb} from '../../../core/verbs/dispatch.ts';
import {startApp} from '../../../testing/app.ts';
import {awaitBatch} from '../await-batch.ts';
import {KEY, searchPack, startPaidSearch} from './paid-search.ts';

export async function startBulkApp(env: Record<string, string> = {}) {
  const app = await startApp(env);
  const {services} = app;
  const rest = (batchId: string) => awaitBatch(services, batchId);

  /** A workspace with a list, a pack and a paid service of its own. */
  async function scene(rows: string[][], pack: Pack = searchPack()) {
    const team = await app.team();
    const search = await startPaidSearch();
    onTestFinished(search.close);
    await team.owner.call(configureConnector, {account: 'serpapi', baseUrl: search.url, key: KEY});
    const sheet = await team.importRows(rows);
    await team.owner.call(storePack, {pack, sheetId: sheet.sheetId});
    const aim = {sheetId: sheet.sheetId, bundleKey: pack.bundle ?? pack.key};
    /** Starts a batch as an approved workflow step does, past the gate. */
    async function start(more: Partial<ArgsOf<typeof startBatch>> = {}) {
      const actor = {...team.owner.actor, via: 'workflow'} as const;
      return (await callVerb(services, actor, startBatch, {...aim, cap: 100, ...more})).batchId;
    }
    return {
      ...team,
      ...sheet,
      search,
      aim,
      start,
      run: (more: Parameters<typeof start>[0] = {}) => start(more).then(rest),
    };
  }
  return {...app, scene, rest};
}
