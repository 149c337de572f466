import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {findRow} from '../../core/verbs/rows.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {readCell} from './cell.ts';
import {getColumn, openRecord, recordName} from './lookups.ts';
import {typeCells} from './type-cells.ts';

export const setCell = defineVerb({
  name: 'cell.set',
  description: 'Sets the text of one cell. With `seen`, it refuses if the cell no longer holds that text.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, columnId: Id, text: Text, seen: v.optional(v.string())}),
  async run(scope, {recordId, columnId, text, seen}) {
    const {record, sheet} = await openRecord(scope, recordId);
    const column = await getColumn(scope, sheet.id, columnId);
    const held = readCell(record, columnId);
    if (seen !== undefined && held.text !== seen && held.text !== text) {
      const who = held.source?.by ? await findRow(scope, 'members', held.source.by) : undefined;
      const did = held.text ? `changed ${column.name} to “${held.text.slice(0, 200)}”` : `cleared ${column.name}`;
      throw new Refusal('conflict', `${who?.name ?? 'Somebody'} has ${did} meanwhile.`);
    }
    await typeCells(scope, record, [[columnId, text]]);
    scope.journal.summary = `${text ? 'set' : 'cleared'} ${column.name} of ${recordName(sheet, record)}`;
  },
});
