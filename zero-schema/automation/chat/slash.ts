import type {JsonObject} from '../../core/json.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {BUILT_IN_PACKS} from '../../packs.ts';
import type {Column} from '../../schema.ts';
import type {Pack} from '../../sheets/targets/pack.ts';
import {GRID_SHOW} from './grid-change.ts';
import {readFilter, readSort} from './grid-slash.ts';
import type {ChatLocation} from './place.ts';

export type ProposedCall = {verb: string; args: JsonObject};

/** `packs` are the workspace's, which may put packs of their own in a bundle. */
type Spot = ChatLocation & {sheetId: string; packs?: readonly Pack[]; columns: readonly Column[]};
export type SlashCommand = {name: string; takes?: string; does: string; call(spot: Spot, rest: string): ProposedCall};

function numberIn(text: string, usual: number): number {
  if (text === '') return usual;
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new Refusal('invalid', `“${text}” is not a number.`);
}

function rowAt({recordId}: Spot): string {
  if (recordId) return recordId;
  throw new Refusal('invalid', 'Put the cursor on a row first.');
}

const rowsAt = ({sheetId, bundleKey, filter}: Spot): JsonObject => ({sheetId, bundleKey, filter});

export const SLASH_COMMANDS: readonly SlashCommand[] = [
  {
    name: 'filter',
    takes: 'City = Leeds',
    does: 'Filter my grid; alone, clear it',
    call: ({columns, bundleKey, filter}, rest) => ({
      verb: GRID_SHOW,
      args: {filter: readFilter(rest, columns, bundleKey, filter)},
    }),
  },
  {
    name: 'sort',
    takes: 'City desc, Name',
    does: 'Sort my grid',
    call: ({columns}, rest) => ({verb: GRID_SHOW, args: {sort: readSort(rest, columns)}}),
  },
  {name: 'search', takes: 'words', does: 'Search my grid', call: (_, search) => ({verb: GRID_SHOW, args: {search}})},
  {
    name: 'fire',
    does: 'Fire on the row under the cursor',
    call: spot =>
      (spot.packs ?? BUILT_IN_PACKS).some(pack => pack.bundle === spot.bundleKey)
        ? {verb: 'pulse.fire', args: {recordId: rowAt(spot), bundleKey: spot.bundleKey}}
        : {verb: 'fire.start', args: {recordId: rowAt(spot), packKey: spot.bundleKey}},
  },
  {
    name: 'fire-all',
    takes: 'credits',
    does: 'Fire on the rows on screen that need it',
    call: (spot, rest) => ({verb: 'batch.start', args: {...rowsAt(spot), cap: numberIn(rest, 0)}}),
  },
  {
    name: 'accept-best',
    takes: 'confidence',
    does: 'Accept each row’s best suggestion at 80 or more',
    call: (spot, rest) => ({verb: 'item.accept_best', args: {...rowsAt(spot), least: numberIn(rest, 80)}}),
  },
  {
    name: 'no-data',
    does: 'Mark that the row under the cursor has nothing to find',
    call: spot => ({verb: 'record.mark_no_data', args: {recordId: rowAt(spot), packKey: spot.bundleKey}}),
  },
  {
    name: 'pulse',
    does: 'Run a Workflow Pulse',
    call: ({sheetId}) => ({verb: 'workflow.start', args: {sheetId, kind: 'pulse'}}),
  },
  {
    name: 'run-goal-work',
    takes: 'focus',
    does: 'Work on the workflow’s goal now',
    call: ({sheetId}, focus) => ({verb: 'workflow.start', args: {sheetId, kind: 'goal', focus}}),
  },
  {name: 'undo', does: 'Undo my last change', call: ({sheetId}) => ({verb: 'edit.undo', args: {sheetId}})},
];

function jsonArgs(text: string): JsonObject {
  try {
    return JSON.parse(text || '{}');
  } catch {
    throw new Refusal('invalid', 'After a verb, give its arguments as JSON, such as {"name": "Funders"}.');
  }
}

/** The call that a line beginning with "/" stands for. Any verb can be called by its name, on the open sheet and row. */
export function readSlash(line: string, spot: Spot): ProposedCall {
  const [, name = '', rest = ''] = /^\/(\S*)\s*(.*)$/s.exec(line) ?? [];
  if (name.includes('.'))
    return {verb: name, args: {sheetId: spot.sheetId, recordId: spot.recordId, ...jsonArgs(rest)}};
  const command = SLASH_COMMANDS.find(each => each.name === name.toLowerCase());
  if (command) return command.call(spot, rest);
  const known = SLASH_COMMANDS.map(each => `/${each.name}`).join(', ');
  throw new Refusal('invalid', `The commands are ${known}, or any verb by its name, such as /sheet.get.`);
}
