import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {type MappedHeader, NEW_COLUMN, SKIPPED_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import type {KnownColumn} from './read-sheet.ts';
import type {UpdateRequest} from './update-request.ts';

const alike = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

function checkChosen(headers: readonly string[], live: readonly KnownColumn[], chosen: UpdateRequest['mapping']): void {
  const taken = new Map<string, string>();
  for (const {header, to} of chosen) {
    if (!headers.includes(header)) throw new Refusal('invalid', `The file has no column called “${header}”.`);
    if (to === NEW_COLUMN || to === SKIPPED_COLUMN) continue;
    const column = live.find(({id}) => id === to);
    if (!column) throw new Refusal('conflict', `The column chosen for “${header}” is not in the sheet any more.`);
    const rival = taken.get(to);
    if (rival) throw new Refusal('invalid', `“${rival}” and “${header}” cannot both go into ${column.name}.`);
    taken.set(to, header);
  }
}

/** Says where each of a file's columns goes. No two go into one column, and a deleted one does not return. */
export function mapHeaders(
  headers: readonly string[],
  columns: readonly KnownColumn[],
  remembered: ReadonlyMap<string, string>,
  {mapping: chosen, addColumns}: Pick<UpdateRequest, 'mapping' | 'addColumns'>,
): MappedHeader[] {
  const live = columns.filter(({life}) => life === 'live');
  checkChosen(headers, live, chosen);
  const mapped = new Map<string, MappedHeader>(chosen.map(each => [each.header, each]));
  const free = new Set(live.filter(({id}) => !chosen.some(({to}) => to === id)));
  function claim(fits: (header: string, column: KnownColumn) => boolean, why?: MappedHeader['why']): void {
    for (const header of headers) {
      const column = mapped.has(header) ? undefined : free.values().find(each => fits(header, each));
      if (!column) continue;
      free.delete(column);
      mapped.set(header, {header, to: column.id, ...(why && column.name !== header && {why})});
    }
  }

  for (const header of headers)
    if (!mapped.has(header) && remembered.get(header) === SKIPPED_COLUMN)
      mapped.set(header, {header, to: SKIPPED_COLUMN, why: 'remembered'});
  claim((header, {name}) => !remembered.has(header) && name === header);
  claim((header, {id}) => remembered.get(header) === id, 'remembered');
  claim((header, {name}) => name === header);
  claim((header, {name}) => alike(name, header));
  claim((header, {formerNames}) => formerNames.some(name => alike(name, header)), 'renamed');

  const deleted = columns.filter(({life}) => life === 'archived');
  const wasDeleted = (header: string): boolean =>
    deleted.some(
      ({id, name, formerNames}) =>
        remembered.get(header) === id || [name, ...formerNames].some(each => alike(each, header)),
    );
  return headers.map(
    header =>
      mapped.get(header) ??
      (wasDeleted(header)
        ? {header, to: SKIPPED_COLUMN, why: 'deleted'}
        : {header, to: addColumns ? NEW_COLUMN : SKIPPED_COLUMN}),
  );
}
