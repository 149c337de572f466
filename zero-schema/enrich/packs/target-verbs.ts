import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {hasNoData, isFilled} from '../../sheets/records/cell.ts';
import {openRecord, openSheet, recordName} from '../../sheets/records/lookups.ts';
import {sourceOf, writeCells} from '../../sheets/records/write-cell.ts';
import {isLive} from '../../sheets/targets/cell-status.ts';
import {getBundle, getPack} from '../../sheets/targets/lookups.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {stepLabel} from '../fires/chain.ts';
import {getPackState} from '../fires/predict.ts';
import {attachPack} from './attach.ts';

export const markNoData = defineVerb({
  name: 'record.mark_no_data',
  description: 'Marks that a record has nothing for a pack to find, noting what was tried, or takes the mark away.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, packKey: PackKey, marked: v.optional(v.boolean(), true)}),
  async run(scope, {recordId, packKey, marked}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const pack = await getPack(scope, packKey);
    const target = await attachPack(scope, sheet.id, pack);
    const name = recordName(sheet, record);
    scope.journal.summary = marked ? `marked that ${name} has no ${pack.noun}` : `unmarked ${name} for ${pack.name}`;
    if (marked === hasNoData(record, target.id)) return;
    if (isFilled(record, target.id)) {
      throw new Refusal('occupied', `${name} already has a value in ${target.name}. Clear it first.`);
    }
    const {chips} = await getPackState(scope, recordId, pack);
    const tried = pack.steps.filter(step => chips[step.id] && !isLive(chips[step.id]?.status)).map(stepLabel);
    const source = marked ? {...sourceOf(scope, 'no-data'), tried} : null;
    await writeCells(scope, record, [[target.id, {text: '', source}]]);
  },
});

export const attachBundle = defineVerb({
  name: 'sheet.attach_bundle',
  description: 'Gives a sheet the target columns of a pack or bundle, where it lacks them.',
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, bundleKey: PackKey}),
  async run(scope, {sheetId, bundleKey}) {
    await openSheet(scope, sheetId);
    const bundle = await getBundle(scope, bundleKey);
    const columnIds: string[] = [];
    for (const pack of bundle.packs) columnIds.push((await attachPack(scope, sheetId, pack)).id);
    scope.journal.summary = `added the columns for ${bundle.name}`;
    return {columnIds};
  },
});
