import * as v from 'valibot';
import {shortUrl} from '../../core/links/url-key.ts';
import {Id, Name, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {attachPack} from '../../enrich/packs/attach.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import {needsValue} from '../../sheets/filters/status.ts';
import {cellLines, cellText} from '../../sheets/records/cell.ts';
import {openRecord, recordName} from '../../sheets/records/lookups.ts';
import {typeCells} from '../../sheets/records/type-cells.ts';
import {getPack} from '../../sheets/targets/lookups.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {acceptItem, Destination, readLink, refuseStale} from './accept.ts';
import {decide} from './decide.ts';
import {bucketOf, canonicalValue, itemWords} from './items.ts';
import {openFinding, openItem, Saw} from './open.ts';

export * from './run-verbs.ts';

const Replace = v.optional(v.boolean(), false);

export const accept = defineVerb({
  name: 'item.accept',
  description:
    "Accepts an item as canonical: into its pack's target column, another list column (`columnId`) or another " +
    "category's (`packKey`). A filled single-value cell is only replaced with `replace`. " +
    'With `saw`, any decision is refused if a colleague has changed that state meanwhile.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    itemId: Id,
    saw: Saw,
    replace: Replace,
    /** A correction of the link, or of the value. */
    url: v.optional(Text),
    evenIfStale: v.optional(v.boolean(), false),
    ...Destination,
  }),
  async run(scope, {itemId, saw, url, evenIfStale, ...options}) {
    const open = await openItem(scope, itemId, saw);
    if (!evenIfStale) await refuseStale(scope, open);
    const value = url === undefined ? canonicalValue(open.item) : open.item.value ? url.trim() : readLink(url);
    await acceptItem(scope, open, {value, ...options});
    scope.journal.summary = `accepted ${itemWords(open.item, value)} for ${recordName(open.sheet, open.record)}`;
  },
});

export const keepContext = defineVerb({
  name: 'item.keep_context',
  description: 'Keeps an item as context, outside the canonical columns. The bucket defaults to its content type.',
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id, saw: Saw, bucket: v.optional(Name)}),
  async run(scope, {itemId, saw, bucket}) {
    const {item, finding, record, sheet} = await openItem(scope, itemId, saw);
    await decide(scope, record, finding, {state: 'context', bucket: bucket ?? bucketOf(item)});
    scope.journal.summary = `kept ${itemWords(item)} as context for ${recordName(sheet, record)}`;
  },
});

export const discard = defineVerb({
  name: 'item.discard',
  description: 'Discards an item, withdrawing its value if it had been accepted.',
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id, saw: Saw, reason: v.optional(Text)}),
  async run(scope, {itemId, saw, reason}) {
    const {item, finding, record, sheet} = await openItem(scope, itemId, saw);
    await decide(scope, record, finding, {state: 'discarded', reason: reason?.trim() || null});
    scope.journal.summary = `discarded ${itemWords(item)} for ${recordName(sheet, record)}`;
  },
});

export const reopen = defineVerb({
  name: 'item.reopen',
  description: 'Puts an item back to pending, withdrawing its value if it had been accepted.',
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id, saw: Saw}),
  async run(scope, {itemId, saw}) {
    const {item, finding, record, sheet} = await openItem(scope, itemId, saw);
    await decide(scope, record, finding, {state: 'pending'});
    scope.journal.summary = `put ${itemWords(item)} back to pending for ${recordName(sheet, record)}`;
  },
});

export const setNote = defineVerb({
  name: 'item.note',
  description: 'Sets the note on an item. Empty text takes it away.',
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id, note: Text}),
  async run(scope, {itemId, note}) {
    const {item, finding, record, sheet} = await openFinding(scope, itemId);
    // Notes save as they are typed, so they stay off the undo stack, where they would bury the decisions.
    await scope.tx.mutate.findings.update({id: finding.id, note: note.trim() ? note : null});
    scope.journal.summary = `wrote a note on ${itemWords(item)} for ${recordName(sheet, record)}`;
  },
});

export const addLink = defineVerb({
  name: 'record.add_link',
  description:
    "Puts a person's own link or value in a pack's target column. A filled cell is only replaced with `replace`.",
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, packKey: PackKey, url: Text, replace: Replace}),
  async run(scope, {recordId, packKey, url, replace}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const pack = await getPack(scope, packKey);
    const target = await attachPack(scope, sheet.id, pack);
    const link = (fieldOf(pack).holds === 'value' && url.trim()) || readLink(url);
    const lines = cellLines(cellText(record, target.id));
    if (pack.shape === 'single' && !needsValue(pack, record, target.id) && lines.length > 0 && !replace) {
      throw new Refusal('occupied', `${target.name} already holds ${lines[0]}. Replace it if yours is better.`);
    }
    const text = pack.shape === 'list' ? [...new Set([...lines, link])].join('\n') : link;
    await typeCells(scope, record, [[target.id, text]]);
    scope.journal.summary = `pasted ${shortUrl(link)} for ${recordName(sheet, record)}`;
  },
});
