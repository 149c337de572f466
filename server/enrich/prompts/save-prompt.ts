import {isDeepStrictEqual} from 'node:util';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findStoredPack, savePack} from '../../../zero-schema/enrich/packs/save.ts';
import {attachOutput} from '../../../zero-schema/enrich/prompts/outputs.ts';
import {isPromptPack, type Prompt, packOfPrompt, versionOf} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

/** Archived prompts are found too, since saving one brings it back. */
export async function lockPrompt(scope: ServerScope, packKey: string): Promise<{id: string; pack: Pack}> {
  const seen = await findStoredPack(scope, packKey);
  if (seen) await scope.lock('packs', [seen.id]);
  const stored = await findStoredPack(scope, packKey);
  if (stored && isPromptPack(stored.definition)) return {id: stored.id, pack: stored.definition};
  throw new Refusal('invalid', `${(await getPack(scope, packKey)).name} is not a prompt.`);
}

type Saving = {sheetId?: string; packKey?: string; prompt: Prompt; after?: number};

export async function storePrompt(scope: ServerScope, saving: Saving): Promise<{packKey: string; version: number}> {
  const {tx, actor, journal} = scope;
  const {workspaceId, userId} = actor;
  const {sheetId, prompt, after} = saving;
  if (sheetId) await openSheet(scope, sheetId);
  const before = saving.packKey ? (await lockPrompt(scope, saving.packKey)).pack : undefined;
  if (before && after !== undefined && after !== versionOf(before)) {
    const newer = `Version ${versionOf(before)} of this prompt was saved while you were editing.`;
    throw new Refusal('conflict', `${newer} Save again to make yours the next one.`);
  }
  const packKey = before?.key ?? `prompt-${randomId(10).toLowerCase()}`;
  const versions = zql.promptVersions.where('workspaceId', workspaceId).where('packKey', packKey);
  const last = (await tx.run(versions.orderBy('number', 'desc').one()))?.number ?? 0;
  const isSame = isDeepStrictEqual(before, packOfPrompt(packKey, last, prompt));
  const version = isSame ? last : last + 1;
  const pack = packOfPrompt(packKey, version, prompt);
  await savePack(scope, pack);
  if (!isSame) {
    const row = {id: scope.newId(), workspaceId, packKey, number: version, createdBy: userId, createdAt: scope.now};
    await tx.mutate.promptVersions.insert({...row, prompt});
  }
  if (sheetId) for (const output of prompt.outputs) await attachOutput(scope, sheetId, pack, output);
  // A prompt belongs to the workspace and has versions, so it stays off any sheet's undo stack.
  journal.sheetId = null;
  journal.summary = `saved version ${version} of the prompt ${prompt.name}`;
  return {packKey, version};
}
