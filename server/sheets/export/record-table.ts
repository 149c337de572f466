import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Column, Member, SheetRecord} from '../../../zero-schema/schema.ts';
import type {Keyed} from '../../../zero-schema/sheets/export/id-column.ts';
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

function evidenceFields({id}: Column, header: string, members: readonly Member[]): Field[] {
  const about = (what: string, read: (source: CellSource) => string): Field => ({
    header: `${header} ${what}`,
    about: id,
    read: ({sources: {[id]: source}}) => (source ? read(source) : ''),
  });
  const checker = ({by, rule}: CellSource): string =>
    rule ? 'Nobody: accepted by rule' : (members.find(member => member.id === by)?.name ?? 'Nobody');
  const noData = ({kind, tried = []}: CellSource): string =>
    kind === 'no-data' ? `Has none${tried.length > 0 ? ` (tried ${tried.join(', ')})` : ''}` : '';
  return [
    about('source', ({evidence}) => evidence?.url ?? ''),
    about('quote', source => source.evidence?.quote ?? noData(source)),
    about('date', ({evidence, at}) => new Date(evidence?.at ?? at).toISOString().slice(0, 10)),
    about('checked by', checker),
  ];
}

export function recordFields(
  {sheet, columns, keyColumnId}: FilterContext & Keyed,
  definition: ExportDefinition,
  members: readonly Member[],
  /** Columns in which somebody has attached evidence to a value. */
  cited: readonly string[],
): Field[] {
  const chosen =
    definition.columnIds?.map(id => {
      const column = columns.find(each => each.id === id);
      if (!column) throw new Refusal('not-found', 'One of the chosen columns is no longer in this sheet.');
      return column;
    }) ?? columns;
  const idColumn = idColumnOf({sheet, columns, keyColumnId});
  const identity = idColumn
    ? [idColumn]
    : columns.filter(({id}) => id === sheet.nameColumnId || id === sheet.websiteColumnId);
  const added = definition.changedCells ? identity.filter(column => !chosen.includes(column)) : [];
  const targets = new Set(definition.provenance ? [...Object.values(sheet.targets), ...cited] : []);
  const fields = [...added, ...chosen].flatMap((column): Field[] => {
    const header = definition.headers?.[column.id] ?? column.name;
    const value: Field = {
      header,
      columnId: column.id,
      identifies: identity.includes(column),
      read: record => cellText(record, column.id),
    };
    return targets.has(column.id) ? [value, ...evidenceFields(column, header, members)] : [value];
  });
  const repeated = fields.find(({header}, index) => fields.findIndex(field => field.header === header) !== index);
  if (repeated) throw new Refusal('invalid', `Two columns would both be headed “${repeated.header}”. Rename one.`);
  return fields;
}
