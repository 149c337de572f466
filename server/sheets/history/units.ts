import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Change} from '../../../zero-schema/core/verbs/scope.ts';
import {cellLines} from '../../../zero-schema/sheets/records/cell.ts';

/** Changes that are taken back together or not at all, last first. */
export type Unit = Change[];

const valuesIn = ({text}: JsonObject): Set<string> => new Set([String(text), ...cellLines(String(text))]);

/** The values that one side of a cell's change holds and the other does not. */
export function valuesOnly(side: 'before' | 'after', change: Change): string[] {
  const other = valuesIn(side === 'before' ? change.after : change.before);
  return [...valuesIn(change[side]).difference(other)];
}

/** What ties a change to others of its record: the item it decides, and the values that it puts in or takes out. */
function tiesOf(change: Change): string[] {
  const {target, recordId, rowId, before, after} = change;
  const ofCell = target === 'cell' ? [...valuesOnly('before', change), ...valuesOnly('after', change)] : [];
  const ofTriage = target === 'findings' ? [rowId, before.value, after.value] : [];
  return [...ofCell, ...ofTriage].filter(Boolean).map(tie => `${recordId} ${tie}`);
}

/** Groups an event's changes so that a decision and the cell value it stands for never part. */
export function unitsOf(changes: readonly Change[]): Unit[] {
  const decided = new Set(changes.flatMap(change => (change.target === 'findings' ? change.recordId : [])));
  const joinedTo = changes.map((_, index) => index);
  const rootOf = (index: number): number => {
    let root = index;
    while (joinedTo[root] !== root) root = joinedTo[root] ?? root;
    return root;
  };
  const firstWith = new Map<string, number>();
  changes.forEach((change, index) => {
    for (const tie of decided.has(change.recordId) ? tiesOf(change) : []) {
      const first = firstWith.get(tie);
      if (first === undefined) firstWith.set(tie, index);
      else joinedTo[rootOf(index)] = rootOf(first);
    }
  });
  return [...Map.groupBy(changes, (_, index) => rootOf(index)).values()];
}
