import {urlKey} from '../links/url-key.ts';
import {parseWebsite} from '../links/website.ts';
import {attachPack} from '../packs/attach.ts';
import {cellLines, cellText} from '../sheets/cell.ts';
import {sourceOf, writeCells} from '../sheets/write-cell.ts';
import {Refusal} from '../verbs/refusal.ts';
import type {Scope} from '../verbs/scope.ts';
import {decide, type OpenItem, releaseWithdrawn, withdrawValue} from './decide.ts';

/** A link as a person typed or pasted it, in full. */
export function readLink(text: string): string {
  const link = parseWebsite(text);
  if (link.kind === 'address') return link.url;
  throw new Refusal('invalid', link.kind === 'empty' ? 'The link is empty.' : `${link.why}: “${text.trim()}”.`);
}

/** Writes an item's value into its pack's target column. Only `replace` lets it displace what a cell holds. */
export async function acceptItem(
  scope: Scope,
  {item, triage, record: opened, pack}: OpenItem,
  {value = item.url, replace = false}: {value?: string; replace?: boolean},
): Promise<void> {
  if (triage.state === 'canonical' && triage.value === value) return;
  const target = await attachPack(scope, opened.sheetId, pack);
  const record = await withdrawValue(scope, opened, triage);
  const held = cellText(record, target.id);
  const lines = cellLines(held);
  const same = lines.find(line => urlKey(line) === urlKey(value));
  if (pack.shape === 'single' && lines.length > 0 && !same && !replace) {
    throw new Refusal('occupied', `${target.name} already holds ${held}. Replace it if this one is better.`);
  }

  await decide(scope, record, triage, {state: 'canonical', columnId: target.id, value: same ?? value});
  if (same) return;
  const text = pack.shape === 'list' ? [...lines, value].join('\n') : value;
  const source = {...sourceOf(scope, 'accepted'), itemId: item.id, fireId: item.fireId, connector: item.connector};
  await releaseWithdrawn(scope, await writeCells(scope, record, [[target.id, {text, source}]]), target.id);
}
