import type {Reader} from '../../core/verbs/scope.ts';
import {type Triage, zql} from '../../schema.ts';
import {cellLines} from '../../sheets/records/cell.ts';
import {getColumns, getSheet} from '../../sheets/records/lookups.ts';
import {getPacks} from '../../sheets/targets/lookups.ts';

/** True while a decision keeps its value in a cell. */
export const isHolder = (triage: Pick<Triage, 'state' | 'released'>): boolean =>
  triage.state === 'canonical' && !triage.released;

export async function holdersOf({tx}: Reader, recordId: string, columnId: string): Promise<Triage[]> {
  const decisions = zql.triage.where('recordId', recordId).where('columnId', columnId).where('state', 'canonical');
  return (await tx.run(decisions)).filter(isHolder);
}

export const cellHolds = (text: string, value: string | null): boolean =>
  value !== null && (text === value || cellLines(text).includes(value));

/** The columns that hold one link a line: those of that type, and whichever a list pack fills. */
export async function listColumnIds(scope: Reader, sheetId: string): Promise<Set<string>> {
  const {targets} = await getSheet(scope, sheetId);
  const filled = (await getPacks(scope)).flatMap(pack => (pack.shape === 'list' && targets[pack.key]) || []);
  const typed = (await getColumns(scope, sheetId)).filter(column => column.type === 'links');
  return new Set([...filled, ...typed.map(column => column.id)]);
}
