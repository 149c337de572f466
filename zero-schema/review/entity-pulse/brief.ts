import * as v from 'valibot';
import {Text} from '../../core/verbs/args.ts';
import type {Reader} from '../../core/verbs/scope.ts';
import {type RowOf, zql} from '../../schema.ts';
import {bundleKeyOf, type Pack} from '../../sheets/targets/pack.ts';

export const BriefText = v.pipe(Text, v.trim(), v.maxLength(2000, 'is longer than 2,000 characters'));

/** What makes an item relevant, and the level that says so. Empty text means that relevance is not scored. */
export type Brief = {text: string; from: 'fire' | 'sheet' | 'bundle'};

/** The narrowest brief that is set: one fire's, the sheet's, then the bundle's. */
export function briefFor(
  briefs: readonly RowOf<'briefs'>[],
  pack: Pack,
  sheetId: string,
  ofFire?: string | null,
): Brief {
  if (ofFire) return {text: ofFire, from: 'fire'};
  const at = (level: string | null): string | null | undefined =>
    briefs.find(brief => brief.bundleKey === bundleKeyOf(pack) && brief.sheetId === level)?.text;
  const ofSheet = at(sheetId);
  if (typeof ofSheet === 'string') return {text: ofSheet, from: 'sheet'};
  const ofPack = pack.settings?.brief;
  return {text: at(null) ?? (typeof ofPack === 'string' ? ofPack : ''), from: 'bundle'};
}

export async function getBrief(
  {tx, actor}: Reader,
  pack: Pack,
  sheetId: string,
  ofFire?: string | null,
): Promise<Brief> {
  return briefFor(await tx.run(zql.briefs.where('workspaceId', actor.workspaceId)), pack, sheetId, ofFire);
}
