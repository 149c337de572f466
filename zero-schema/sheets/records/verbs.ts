import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {getColumn, openRecord, recordName} from './lookups.ts';
import {typeCells} from './type-cells.ts';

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
