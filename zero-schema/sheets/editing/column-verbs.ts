import * as v from 'valibot';
import {MAX_COLUMNS} from '../../core/limits.ts';
import {Id, Name} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow, journalCreation, patchRow} from '../../core/verbs/rows.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import type {Column} from '../../schema.ts';
import {COLUMN_TYPES} from '../records/cell.ts';
import {createColumn} from '../records/create-column.ts';
import {getColumn, getColumns, openSheet} from '../records/lookups.ts';
import {chosenNotation, NOTATION_WORDS, NOTATIONS, notationsFor} from '../records/notation.ts';
import {checkNameIsFree, choicesOf, freeName, MAX_CHOICES, openColumn, positionBefore} from './column-rules.ts';

const Type = v.picklist(COLUMN_TYPES);
const Choices = v.pipe(v.array(Name), v.maxLength(MAX_CHOICES, `are more than ${MAX_CHOICES}`));

export const addColumn = defineVerb({
  name: 'column.add',
  description: 'Adds a column, last unless `beforeColumnId` names the one to follow it.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    sheetId: Id,
    name: Name,
    type: v.optional(Type, 'text'),
    choices: v.optional(Choices),
    beforeColumnId: v.optional(Id),
  }),
  async run(scope, {sheetId, name, type, choices, beforeColumnId}) {
    await scope.lock('sheets', [sheetId]);
    await openSheet(scope, sheetId);
    const next = beforeColumnId ? await getColumn(scope, sheetId, beforeColumnId) : undefined;
    const columns = await getColumns(scope, sheetId);
    checkNameIsFree(columns, name);
    const options = choices ? {choices: [...new Set(choices)]} : {};
    const column = await createColumn(scope, sheetId, {name, type, options, position: positionBefore(columns, next)});
    journalCreation(scope, 'columns', column.id);
    scope.journal.summary = `added the column ${name}`;
    return {columnId: column.id};
  },
});

export const updateColumn = defineVerb({
  name: 'column.update',
  description:
    "Renames, retypes, resizes, pins or hides a column, or says how its numbers or dates are read. Its cells' text is never changed.",
  role: 'editor',
  effect: 'edit',
  args: v.object({
    columnId: Id,
    name: v.optional(Name),
    type: v.optional(Type),
    choices: v.optional(Choices),
    /** Null leaves it to the column's values. */
    notation: v.optional(v.nullable(v.picklist(NOTATIONS))),
    width: v.optional(v.pipe(v.number(), v.integer(), v.minValue(40), v.maxValue(2000))),
    pinned: v.optional(v.boolean()),
    hidden: v.optional(v.boolean()),
  }),
  async run(scope, {columnId, name, type, choices, notation, width, pinned, hidden}) {
    const {column, others} = await openColumn(scope, columnId);
    const fields: Partial<Column> = {};
    const done: string[] = [];
    function change<Field extends keyof Column>(field: Field, value: Column[Field] | undefined, words: string): void {
      if (value === undefined || value === column[field]) return;
      fields[field] = value;
      done.push(words);
    }
    if (name !== undefined && name !== column.name) checkNameIsFree(others, name);
    const subject = `the column ${column.name}`;
    change('name', name, `renamed ${subject} to ${name}`);
    change('type', type, `changed the type of ${subject} to ${type}`);
    if (choices && choices.join('\n') !== choicesOf(column).join('\n')) {
      change('options', {...column.options, choices: [...new Set(choices)]}, `set the choices of ${subject}`);
    }
    const typed = {type: type ?? column.type, options: fields.options ?? column.options};
    if (notation && !notationsFor(typed.type).includes(notation))
      throw new Refusal('invalid', `A column of type ${typed.type} cannot be read as ${NOTATION_WORDS[notation]}.`);
    if (notation !== undefined && notation !== (chosenNotation(typed) ?? null)) {
      const how = notation ? NOTATION_WORDS[notation] : 'its values suggest';
      change('options', {...typed.options, notation}, `had ${subject} read as ${how}`);
    }
    change('width', width, `resized ${subject}`);
    change('pinned', pinned, `${pinned ? 'pinned' : 'unpinned'} ${subject}`);
    change('hidden', hidden, `${hidden ? 'hid' : 'showed'} ${subject}`);
    if (done.length > 0) await patchRow(scope, 'columns', column, fields);
    scope.journal.summary = done.join(', and ') || `left ${subject} as it was`;
  },
});

export const moveColumn = defineVerb({
  name: 'column.move',
  description: 'Moves a column to just before another, or to the end.',
  role: 'editor',
  effect: 'edit',
  args: v.object({columnId: Id, beforeColumnId: v.optional(Id)}),
  async run(scope, {columnId, beforeColumnId}) {
    const {column, others} = await openColumn(scope, columnId);
    const next = beforeColumnId ? await getColumn(scope, column.sheetId, beforeColumnId) : undefined;
    await patchRow(scope, 'columns', column, {position: positionBefore(others, next)});
    scope.journal.summary = `moved the column ${column.name}`;
  },
});

export const deleteColumn = defineVerb({
  name: 'column.delete',
  description: 'Takes a column out of the sheet. Its cells are kept, so it can be restored.',
  role: 'editor',
  effect: 'edit',
  args: v.object({columnId: Id}),
  async run(scope, {columnId}) {
    const {column, others} = await openColumn(scope, columnId);
    if (others.length === 0) throw new Refusal('conflict', 'A sheet needs at least one column.');
    await patchRow(scope, 'columns', column, {archivedAt: scope.now});
    scope.journal.summary = `deleted the column ${column.name}`;
  },
});

export const restoreColumn = defineVerb({
  name: 'column.restore',
  description: 'Brings back a deleted column with its cells. If its name has been taken, it gains a number.',
  role: 'editor',
  effect: 'edit',
  args: v.object({columnId: Id}),
  async run(scope, {columnId}) {
    const {sheetId} = await getRow(scope, 'columns', columnId, 'column');
    await scope.lock('sheets', [sheetId]);
    await openSheet(scope, sheetId);
    const column = await getRow(scope, 'columns', columnId, 'column');
    if (column.archivedAt === null) throw new Refusal('conflict', `The column “${column.name}” is not deleted.`);
    const columns = await getColumns(scope, sheetId);
    if (columns.length >= MAX_COLUMNS) throw new Refusal('limit', `A sheet holds at most ${MAX_COLUMNS} columns.`);
    const name = freeName(columns, column.name);
    await patchRow(scope, 'columns', column, {archivedAt: null, name});
    scope.journal.summary = `restored the column ${name}`;
  },
});
