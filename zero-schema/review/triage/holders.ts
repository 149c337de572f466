import type {Reader} from '../../core/verbs/scope.ts';
import {type Finding, zql} from '../../schema.ts';
import {cellLines} from '../../sheets/records/cell.ts';

/** True while a decision keeps its value in a cell. */
export const isHolder = ({state}: Pick<Finding, 'state'>): boolean => state === 'canonical';

export const holdersOf = ({tx}: Reader, recordId: string, columnId: string): Promise<Finding[]> =>
  tx.run(zql.findings.where('recordId', recordId).where('columnId', columnId).where('state', 'canonical'));

export const cellHolds = (text: string, value: string | null): boolean =>
  value !== null && (text === value || cellLines(text).includes(value));
