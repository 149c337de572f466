import {readFile, stat} from 'node:fs/promises';
import {basename} from 'node:path';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {restorePool} from '../../../zero-schema/sources/verbs.ts';
import {firstWorkspace} from '../../core/accounts/workspaces.ts';
import type {Services} from '../../core/services.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {storeUpload} from '../../sheets/import/uploads.ts';
import {exportPool} from '../../sources/archive/export-pool.ts';
import {readFolder, writeFolder} from '../../sources/archive/folder.ts';
import {zipFiles} from '../../sources/archive/zip.ts';
import {withServices} from './with-services.ts';

const operator = async ({sql}: Services): Promise<Actor> => ({
  userId: null,
  workspaceId: await firstWorkspace(sql),
  role: 'owner',
  via: 'cli',
});

async function findPool({sql}: Services, {workspaceId}: Actor, wanted: string): Promise<string> {
  const pools = await sql<{id: string; name: string}[]>`
    select id, name from sheets where workspace_id = ${workspaceId} and kind = 'sources' and archived_at is null`;
  const matching = pools.filter(({id, name}) => id === wanted || name === wanted);
  if (matching.length === 1 && matching[0]) return matching[0].id;
  const listed = (matching.length > 0 ? matching : pools).map(({id, name}) => `${name} (${id})`).join(', ') || 'none';
  throw new Error(
    `${matching.length > 0 ? 'Several pools are' : 'No pool is'} called ${wanted}. There are: ${listed}.`,
  );
}

export async function exportFolder(pool: string, folder: string, {internal}: {internal?: boolean}): Promise<void> {
  const {name, files, leftOut} = await withServices({jobs: false}, async services => {
    const actor = await operator(services);
    return exportPool(services, actor, await findPool(services, actor, pool), internal ? 'internal' : 'external');
  });
  await writeFolder(folder, files);
  console.error(`Wrote ${name} to ${folder}.${leftOut && ` ${leftOut} --internal writes the whole pool.`}`);
}

export async function importFolder(path: string, {name}: {name?: string}): Promise<void> {
  const bytes = (await stat(path)).isDirectory() ? zipFiles(await readFolder(path)) : await readFile(path);
  await withServices({jobs: false}, async services => {
    const actor = await operator(services);
    const uploadId = await storeUpload(services.sql, actor.workspaceId, basename(path), bytes);
    const {sheetId, added} = await callVerb(services, actor, restorePool, {uploadId, name});
    console.error(
      `Restored ${added} sources. With Winnow started, open ${services.settings.publicUrl}/sheets/${sheetId}`,
    );
  });
}
