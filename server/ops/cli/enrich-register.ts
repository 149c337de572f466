import {createHash} from 'node:crypto';
import {createReadStream} from 'node:fs';
import {basename} from 'node:path';
import {PART_BYTES} from '../../../zero-schema/core/limits.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {loadedRegister, matchKeyOf, matchPack} from '../../../zero-schema/enrich/registers/packs.ts';
import {ROLE_WORDS, ROLES} from '../../../zero-schema/enrich/registers/register.ts';
import {loadRegister, stopLoading} from '../../../zero-schema/enrich/registers/verbs.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Services} from '../../core/services.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {awaitRegister} from '../../enrich/registers/await-register.ts';
import {storeFile} from '../../enrich/registers/files.ts';
import {getRegister, getRegisters} from '../../enrich/registers/registers.ts';

type Caller = {services: Services; actor: Actor; signal: AbortSignal};

export const REGISTER_MATCH = 'register-match';

const PROGRESS_STEP = 10;

async function digestOf(paths: readonly string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of paths) for await (const bytes of createReadStream(path)) hash.update(bytes);
  return hash.digest('hex');
}

/** Loads files as a register, unless the very same are loaded already. */
async function loadFiles({services, actor, signal}: Caller, paths: readonly string[]): Promise<string> {
  const {sql} = services;
  const {workspaceId} = actor;
  const digest = await digestOf(paths);
  const [known] = await sql<{id: string}[]>`
    select register_id as id from register_editions where workspace_id = ${workspaceId} and digest = ${digest} and status = 'ready'`;
  if (known) return known.id;

  const fileIds: string[] = [];
  for (const path of paths)
    fileIds.push(
      await storeFile(sql, workspaceId, basename(path), createReadStream(path, {highWaterMark: PART_BYTES})),
    );
  const {registerId} = await callVerb(services, actor, loadRegister, {fileIds});
  let shown = 0;
  function onProgress({percent}: {percent: number}): void {
    if (percent < shown + PROGRESS_STEP) return;
    shown = percent;
    console.error(`Loading the register: ${percent}%.`);
  }
  await awaitRegister(sql, workspaceId, registerId, {signal, onProgress}).catch(async error => {
    await callVerb(services, actor, stopLoading, {registerId});
    throw error;
  });
  await sql`update register_editions set digest = ${digest} where register_id = ${registerId} and status = 'ready'`;
  return registerId;
}

async function onlyRegister({services, actor}: Caller): Promise<string> {
  const loaded = (await getRegisters(services.sql, actor.workspaceId)).filter(each => each.edition && !each.isSample);
  if (loaded[0] && loaded.length === 1) return loaded[0].id;
  const choices = loaded.map(each => `--pack ${matchKeyOf(each.id)} for ${each.name}`);
  throw new Error(`Say which register to match against: ${['--register FILE', ...choices].join(', or ')}.`);
}

/** The key of the pack that matches against these files or, without any, against the workspace's one register. */
export async function registerPackKey(caller: Caller, paths: readonly string[] = []): Promise<string> {
  const {services, actor} = caller;
  const registerId = paths.length > 0 ? await loadFiles(caller, paths) : await onlyRegister(caller);
  const register = await getRegister(services.sql, actor.workspaceId, registerId);
  const {rowCount = 0, skipped = 0, layout} = register.edition ?? {};
  const roles = ROLES.flatMap(role =>
    layout?.roles[role]?.length ? `${ROLE_WORDS[role]}: ${layout.roles[role].join(', ')}.` : [],
  );
  console.error(`${register.name} has ${counted(rowCount, 'row')}. ${roles.join(' ')}`);
  if (skipped > 0) console.error(`Note: Left out ${counted(skipped, 'row')} without an ID or a name.`);
  const pack = matchPack(loadedRegister(register));
  const packs = await inTransaction(services, ({tx}) => getPacks({tx, actor}));
  if (!packs.some(({key}) => key === pack.key)) await callVerb(services, actor, storePack, {pack});
  return pack.key;
}
