import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {stepLabel} from '../../enrich/fires/chain.ts';
import {getPackState} from '../../enrich/fires/predict.ts';
import {attachPack} from '../../enrich/packs/attach.ts';
import {isLive} from '../targets/cell-status.ts';
import {getBundle, getPack} from '../targets/lookups.ts';
import {PackKey} from '../targets/pack.ts';
import {hasNoData, isFilled} from './cell.ts';
import {getColumn, openRecord, openSheet, recordName} from './lookups.ts';
import {typeCells} from './type-cells.ts';
import {sourceOf, writeCells} from './write-cell.ts';

export const setCell = defineVerb({
  name: 'cell.set',
  description: 'Sets the text of one cell.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, columnId: Id, text: Text}),
  async run(scope, {recordId, columnId, text}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const column = await getColumn(scope, sheet.id, columnId);
    await typeCells(scope, record, [[columnId, text]]);
    scope.journal.summary = `${text ? 'set' : 'cleared'} ${column.name} of ${recordName(sheet, record)}`;
  },
});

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
