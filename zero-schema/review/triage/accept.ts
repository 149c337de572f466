import * as v from 'valibot';
import {parseWebsite} from '../../core/links/website.ts';
import {Id} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {evidenceOf} from '../../enrich/evidence/evidence.ts';
import {subjectOf, websiteUrl} from '../../enrich/fires/templates.ts';
import {attachPack} from '../../enrich/packs/attach.ts';
import {answersOf} from '../../enrich/prompts/answers.ts';
import type {Column, Finding, Item} from '../../schema.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import {valueKey} from '../../sheets/fields/values.ts';
import {needsValue} from '../../sheets/filters/status.ts';
import {cellLines, cellText} from '../../sheets/records/cell.ts';
import {getColumn, getColumns} from '../../sheets/records/lookups.ts';
import {bindPack} from '../../sheets/targets/binding.ts';
import {getPack, listColumnIds} from '../../sheets/targets/lookups.ts';
import {type Pack, PackKey} from '../../sheets/targets/pack.ts';
import {isStaleValue} from '../../sheets/targets/stale.ts';
import {acceptAnswers} from '../responses/accept.ts';
import {acceptChange} from '../updates/accept.ts';
import {changePack} from '../updates/packs.ts';
import {type Decision, decide, releaseWithdrawn} from './decide.ts';
import {holdersOf} from './holders.ts';
import {canonicalValue} from './items.ts';
import type {OpenItem} from './open.ts';

/** A link as a person typed or pasted it, in full. */
export function readLink(text: string): string {
  const link = parseWebsite(text);
  if (link.kind === 'address') return link.url;
  throw new Refusal('invalid', link.kind === 'empty' ? 'The link is empty.' : `${link.why}: “${text.trim()}”.`);
}

/** Where an accepted item goes, if not to its own pack's column: a list column, or another category's. */
export const Destination = {columnId: v.optional(Id), packKey: v.optional(PackKey)};
export type Destination = {columnId?: string; packKey?: string};

export async function targetColumn(
  scope: Scope,
  sheetId: string,
  pack: Pack,
  {columnId, packKey = pack.key}: Destination,
): Promise<Column> {
  if (changePack(pack.key)) throw new Refusal('invalid', 'Changes are accepted one at a time.');
  const own = await attachPack(scope, sheetId, pack);
  if (columnId === undefined && packKey === pack.key) return own;
  const other = columnId
    ? await getColumn(scope, sheetId, columnId)
    : await attachPack(scope, sheetId, await getPack(scope, packKey));
  if (other.id === own.id || (await listColumnIds(scope, sheetId)).has(other.id)) return other;
  throw new Refusal('invalid', `“${other.name}” is not a list of links, so an item cannot be added to it.`);
}

/** The record's website, if the finding was taken from another. Accepting the finding confirms it for this one. */
async function correctedWebsite(scope: Scope, open: OpenItem): Promise<{website: string | null} | undefined> {
  const {finding, pack, sheet, record} = open;
  if (finding.website === null) return undefined;
  const columns = await getColumns(scope, sheet.id);
  const website = websiteUrl(subjectOf(record, bindPack(pack, sheet, columns), columns));
  return isStaleValue(finding.website, website) ? {website} : undefined;
}

/** A single value that was found for a website since corrected is probably another organisation's. */
export async function refuseStale(scope: Scope, open: OpenItem): Promise<void> {
  if (open.pack.shape === 'single' && (await correctedWebsite(scope, open))) {
    throw new Refusal('conflict', 'This was found for the old website. Fire again, or accept it anyway.');
  }
}

export function acceptance(item: Item, finding: Finding, columnId: string, value = canonicalValue(item)): Decision {
  const evidence = evidenceOf(item);
  const origin = {
    itemId: finding.itemId,
    fireId: finding.fireId,
    connector: item.connector,
    ...(evidence && {evidence}),
  };
  return {state: 'canonical', columnId, value, origin};
}

/** Writes an item's value into its target column. Only `replace` lets it displace a single value. */
export async function acceptItem(
  scope: Scope,
  open: OpenItem,
  {
    value = canonicalValue(open.item),
    replace = false,
    ...destination
  }: {value?: string; replace?: boolean} & Destination,
): Promise<void> {
  const {item, finding, record, pack} = open;
  if (changePack(pack.key)) return acceptChange(scope, open);
  if (answersOf(item)) return void (await acceptAnswers(scope, open, replace ? 'replace' : 'refuse'));
  if (!value.trim()) throw new Refusal('invalid', 'This item has neither a link nor any text to accept.');
  const target = await targetColumn(scope, record.sheetId, pack, destination);
  const isHere = finding.state === 'canonical' && finding.columnId === target.id;
  const confirmed = await correctedWebsite(scope, open);
  if (isHere && finding.value === value && !confirmed && finding.rule === (scope.actor.rule ?? null)) return;
  const held = cellText(record, target.id);
  const field = fieldOf(pack);
  // A value that the cell already holds is confirmed in the cell's own spelling.
  const same = [held, ...cellLines(held)].find(text => valueKey(field, text) === valueKey(field, value));
  const displaces =
    held.trim() !== '' && same === undefined && !(await listColumnIds(scope, record.sheetId)).has(target.id);
  if (displaces && !replace && !(isHere && !finding.wasThere) && !needsValue(pack, record, target.id)) {
    throw new Refusal('occupied', `${target.name} already holds ${held}. Replace it if this one is better.`);
  }
  const settled = await decide(scope, record, finding, {
    ...acceptance(item, finding, target.id, same ?? value),
    ...confirmed,
  });
  if (displaces) await releaseWithdrawn(scope, settled, await holdersOf(scope, record.id, target.id));
}
