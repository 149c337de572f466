import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {shownText} from '../../../zero-schema/sheets/records/cell-changes.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {NEW_COLUMN, type UpdateLine, type UpdatePreview} from '../../../zero-schema/sheets/update/preview.ts';
import {PAGE_SIZE} from '../../../zero-schema/sheets/versions/comparison.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {compareFile} from './compare-file.ts';
import {markOfDoubts, type RowChanges} from './compare-rows.ts';
import type {KnownRecord} from './read-sheet.ts';
import type {UpdateRequest} from './update-request.ts';

type Group = UpdatePreview['groups']['new'];

export async function previewUpdate(
  scope: ServerScope,
  {offset, ...request}: UpdateRequest & {offset: number},
): Promise<UpdatePreview> {
  const comparison = await compareFile(scope, request);
  const {sheet, mapping, shared, key, paired, likely} = comparison;
  const nameIndex = shared.find(({id}) => id === (sheet.nameColumnId ?? sheet.websiteColumnId))?.index ?? -1;
  const ofRow = (row: string[]): UpdateLine => ({
    name: shownText(row[nameIndex] ?? ''),
    key: shownText(row[key?.index ?? -1] ?? ''),
  });
  const ofRecord = (record: KnownRecord): UpdateLine => ({
    name: recordName(sheet, record),
    key: shownText(cellText(record, key?.id)),
  });
  const ofPair = ({row, record, why}: RowChanges['loose'][number]): UpdateLine => ({
    ...ofRow(row),
    why,
    record: ofRecord(record),
  });
  const group = <Item>(items: readonly Item[], lineOf: (item: Item) => UpdateLine, rows = items.length): Group => ({
    rows,
    lines: items.length,
    examples: items.slice(offset, offset + PAGE_SIZE).map(lineOf),
  });

  const cells = paired.flatMap(({record, differences}) =>
    differences.map(each => ({...each, record, columnId: mapping[each.index]?.to ?? ''})),
  );
  const conflicts = cells.filter(({conflictId}) => conflictId);
  const groupOfCells = (some: typeof cells): Group =>
    group(
      some,
      ({record, columnId, index, before, after, conflictId}) => {
        const source = record.sources[columnId];
        return {
          ...ofRecord(record),
          columnId,
          column: shared.find(each => each.index === index)?.name ?? mapping[index]?.header,
          before: shownText(before),
          after: shownText(after),
          ...(source && {id: conflictId, decided: {kind: source.kind, by: source.by}}),
        };
      },
      new Set(some.map(({record}) => record)).size,
    );

  return {
    mapping,
    keyColumnId: key?.id ?? null,
    keyIsRemembered: comparison.keyIsRemembered,
    keyDoubt: key?.doubt ?? null,
    groups: {
      new: group(comparison.added, ({row}) => ofRow(row)),
      changed: groupOfCells(cells.filter(({conflictId}) => !conflictId)),
      conflicting: groupOfCells(conflicts),
      likely: group(likely, pair => ({...ofPair(pair), id: pair.id})),
      paired: group(comparison.loose, ofPair),
      missing: group(comparison.missing, ofRecord),
      skipped: group(comparison.skipped, ({row, why}) => ({...ofRow(row), why})),
    },
    conflicts: Object.fromEntries(
      [...Map.groupBy(conflicts, ({columnId}) => columnId)].map(([columnId, its]) => [columnId, its.length]),
    ),
    unanswered: likely.filter(({answer}) => answer === undefined).length,
    unchanged: paired.filter(({differences}) => differences.length === 0).length,
    newColumns: mapping.flatMap(({header, to}) => (to === NEW_COLUMN ? header : [])),
    refusal: comparison.refusal?.message ?? null,
    seen: markOfDoubts(comparison),
  };
}
