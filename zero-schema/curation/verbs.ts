import * as v from 'valibot';
import {shortUrl} from '../links/url-key.ts';
import {attachPack} from '../packs/attach.ts';
import {getPack} from '../packs/lookups.ts';
import {PackKey} from '../packs/pack.ts';
import {cellLines, cellText} from '../sheets/cell.ts';
import {openRecord, recordName} from '../sheets/lookups.ts';
import {typeCells} from '../sheets/type-cells.ts';
import {Id, Text} from '../verbs/args.ts';
import {Refusal} from '../verbs/refusal.ts';
import {defineVerb} from '../verbs/verb.ts';
import {acceptItem, readLink} from './accept.ts';
import {decide, openItem, withdrawValue} from './decide.ts';

const Replace = v.optional(v.boolean(), false);

export const accept = defineVerb({
  name: 'item.accept',
  description: "Accepts an item into its pack's target column. A filled cell is only replaced with `replace`.",
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id, replace: Replace, url: v.optional(Text)}),
  async run(scope, {itemId, replace, url}) {
    const open = await openItem(scope, itemId);
    const value = url === undefined ? open.item.url : readLink(url);
    await acceptItem(scope, open, {value, replace});
    scope.journal.summary = `accepted ${shortUrl(value)} for ${recordName(open.sheet, open.record)}`;
  },
});

export const discard = defineVerb({
  name: 'item.discard',
  description: 'Discards an item, withdrawing its value if it had been accepted.',
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id, reason: v.optional(Text)}),
  async run(scope, {itemId, reason}) {
    const {item, triage, record, sheet} = await openItem(scope, itemId);
    await decide(scope, await withdrawValue(scope, record, triage), triage, {state: 'discarded', reason});
    scope.journal.summary = `discarded ${shortUrl(item.url)} for ${recordName(sheet, record)}`;
  },
});

export const reopen = defineVerb({
  name: 'item.reopen',
  description: 'Puts an item back to pending, withdrawing its value if it had been accepted.',
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id}),
  async run(scope, {itemId}) {
    const {item, triage, record, sheet} = await openItem(scope, itemId);
    await decide(scope, await withdrawValue(scope, record, triage), triage, {state: 'pending'});
    scope.journal.summary = `put ${shortUrl(item.url)} back to pending for ${recordName(sheet, record)}`;
  },
});

export const addLink = defineVerb({
  name: 'record.add_link',
  description: "Puts a person's own link in a pack's target column. A filled cell is only replaced with `replace`.",
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, packKey: PackKey, url: Text, replace: Replace}),
  async run(scope, {recordId, packKey, url, replace}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const pack = await getPack(scope, packKey);
    const target = await attachPack(scope, sheet.id, pack);
    const link = readLink(url);
    const lines = cellLines(cellText(record, target.id));
    if (pack.shape === 'single' && lines.length > 0 && !replace) {
      throw new Refusal('occupied', `${target.name} already holds ${lines[0]}. Replace it if yours is better.`);
    }
    const text = pack.shape === 'list' ? [...new Set([...lines, link])].join('\n') : link;
    await typeCells(scope, record, [[target.id, text]]);
    scope.journal.summary = `pasted ${shortUrl(link)} for ${recordName(sheet, record)}`;
  },
});
