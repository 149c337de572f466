import {knownLayout, rolesAmong} from '../../../connectors/extractors/registers/layout.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Layout, RegisterPreview, Roles} from '../../../zero-schema/enrich/registers/register.ts';
import {headerWords, rolesOfHeaders} from '../../../zero-schema/enrich/registers/roles.ts';
import type {Sql} from '../../core/database/sql.ts';
import {guessColumns} from '../../sheets/tables/guess-columns.ts';
import {fileBytes, type RegisterFile} from './files.ts';
import {streamTable} from './stream-table.ts';

const SAMPLE_ROWS = 500;
const SHOWN_ROWS = 5;

/** How much a column looks like the ID: 0 for not at all. */
function idScore(header: string, values: string[], isNumber: boolean): number {
  const words = headerWords(header);
  const filled = values.filter(Boolean);
  if (filled.length < 0.9 * values.length) return 0;
  const isCode = filled.every(value => value.length <= 100 && /\d/.test(value) && !/\p{L}{2} \p{L}{2}/u.test(value));
  const promised = /^(?:id|identifier|uid|key)$/.test(words) ? 4 : /\b(?:id|identifier|doi|uri)$/.test(words) ? 3 : 0;
  const score = promised || (isNumber ? 3.5 : isCode ? (/\b(?:number|no|nr|code|ref)$/.test(words) ? 2 : 1) : 0);
  // A register may give each of an organisation's names a row, but a column that mostly repeats is no ID.
  const variety = new Set(filled).size / Math.max(1, filled.length);
  return variety >= (score >= 3 ? 0.3 : 1) ? score * variety : 0;
}

function guessRoles(columns: string[], rows: string[][]): Roles {
  const roles = rolesOfHeaders(columns);
  const placed = Object.entries(roles).flatMap(([role, headers]) => (role === 'number' ? [] : headers));
  const scores = columns.map((header, at) => {
    const values = rows.map(row => row[at]?.trim() ?? '');
    return placed.includes(header) ? 0 : idScore(header, values, roles.number?.includes(header) ?? false);
  });
  const id = columns.find((_, at) => scores[at] && scores[at] === Math.max(...scores));
  const free = columns.flatMap((header, at) => (header === id || placed.includes(header) ? [] : {header, at}));
  const {nameColumn, urlColumn} = guessColumns(
    free.map(({header}) => header),
    rows.map(row => free.map(({at}) => row[at] ?? '')),
  );
  const listed = (header?: string | null): string[] => (header ? [header] : []);
  const number = roles.number?.filter(header => header !== id) ?? [];
  return {...roles, number, id: listed(id), name: listed(nameColumn), website: listed(urlColumn)};
}

/** `earlier` is the layout of the edition that this file will replace. */
export async function previewFile(
  sql: Sql,
  file: RegisterFile,
  earlier?: Layout,
  encoding?: string,
): Promise<RegisterPreview> {
  const {columns, batches} = await streamTable(fileBytes(sql, file), encoding);
  const rows: string[][] = [];
  for await (const batch of batches) if (rows.push(...batch.slice(0, SAMPLE_ROWS)) >= SAMPLE_ROWS) break;
  if (rows.length === 0) throw new Refusal('invalid', `${file.name} has no rows under its headers.`);
  const layout = knownLayout(columns) ?? {columns, known: null, roles: guessRoles(columns, rows)};
  const kept = earlier && rolesAmong(columns, earlier.roles);
  const shown = rows
    .slice(0, SHOWN_ROWS)
    .map(row => columns.map((_, at) => row[at]?.slice(0, 200).toWellFormed() ?? ''));
  return {...layout, ...(kept?.id?.length && kept.name?.length && {roles: kept}), rows: shown};
}

export function checkRoles({columns, roles}: Layout): void {
  const choices = `The columns are: ${columns.join(', ')}.`;
  const unknown = Object.values(roles)
    .flat()
    .find(header => !columns.includes(header));
  if (unknown !== undefined) throw new Refusal('invalid', `The file has no column called “${unknown}”. ${choices}`);
  if (roles.id?.length !== 1)
    throw new Refusal('invalid', `A register needs one ID column, by which a match lasts across editions. ${choices}`);
  if (!roles.name?.length) throw new Refusal('invalid', `A register needs a column of names. ${choices}`);
}
