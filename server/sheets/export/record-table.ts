import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Column, Member, SheetRecord} from '../../../zero-schema/schema.ts';
import {idColumnOf} from '../../../zero-schema/sheets/export/id-column.ts';
import type {ExportDefinition} from '../../../zero-schema/sheets/export/request.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {type CellSource, cellText} from '../../../zero-schema/sheets/records/cell.ts';

/** One column of an exported file. */
export type Field = {
  header: string;
  /** The column whose text it is, if it is that and nothing more. */
  columnId?: string;
  /** The column whose value it tells about. */
  about?: string;
  /** It says which record a row is, so it is written even among changed cells alone. */
  identifies?: boolean;
  read(record: SheetRecord): string;
};

function originOf(source: CellSource | undefined, text: string): string {
  if (!source) return text ? 'imported' : '';
  if (source.kind === 'no-data') return source.tried?.length ? `no data (tried ${source.tried.join(', ')})` : 'no data';
  return source.kind === 'accepted' && source.connector ? `accepted from ${source.connector}` : source.kind;
}

function provenanceFields({id}: Column, header: string, members: readonly Member[]): Field[] {
  const names = new Map(members.map(member => [member.id, member.name]));
  const about = (what: string, read: (source: CellSource) => string): Field => ({
    header: `${header} ${what}`,
    about: id,
    read: ({sources: {[id]: source}}) => (source ? read(source) : ''),
  });
  return [
    {header: `${header} origin`, about: id, read: record => originOf(record.sources[id], cellText(record, id))},
    about('by', ({by}) => names.get(by ?? '') ?? 'Winnow'),
    about('at', ({at}) => new Date(at).toISOString()),
    about('receipt', ({fireId}) => fireId ?? ''),
  ];
}

export function recordFields(
  {sheet, columns}: FilterContext,
  definition: ExportDefinition,
  members: readonly Member[],
): Field[] {
  const chosen =
    definition.columnIds?.map(id => {
      const column = columns.find(each => each.id === id);
      if (!column) throw new Refusal('not-found', 'One of the chosen columns is no longer in this sheet.');
      return column;
    }) ?? columns;
  const idColumn = idColumnOf({sheet, columns});
  const identity = idColumn
    ? [idColumn]
    : columns.filter(({id}) => id === sheet.nameColumnId || id === sheet.websiteColumnId);
  const added = definition.changedCells ? identity.filter(column => !chosen.includes(column)) : [];
  const targets = new Set(definition.provenance ? Object.values(sheet.targets) : []);
  const fields = [...added, ...chosen].flatMap((column): Field[] => {
    const header = definition.headers?.[column.id] ?? column.name;
    const value: Field = {
      header,
      columnId: column.id,
      identifies: identity.includes(column),
      read: record => cellText(record, column.id),
    };
    return targets.has(column.id) ? [value, ...provenanceFields(column, header, members)] : [value];
  });
  const repeated = fields.find(({header}, index) => fields.findIndex(field => field.header === header) !== index);
  if (repeated) throw new Refusal('invalid', `Two columns would both be headed “${repeated.header}”. Rename one.`);
  return fields;
}
