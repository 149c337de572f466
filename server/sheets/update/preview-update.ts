import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {shownText} from '../../../zero-schema/sheets/records/cell-changes.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {
  NEW_COLUMN,
  type UpdateGroup,
  type UpdateLine,
  type UpdatePreview,
} from '../../../zero-schema/sheets/update/preview.ts';
import {PAGE_SIZE} from '../../../zero-schema/sheets/versions/comparison.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {compareFile} from './compare-file.ts';
import {Doubts, type RowChanges} from './compare-rows.ts';
import {type KnownRecord, readWhole} from './read-sheet.ts';
import type {UpdateRequest} from './update-request.ts';

type Cell = RowChanges['paired'][number]['differences'][number] & {record: KnownRecord; columnId: string};

const noLines = (): UpdatePreview['groups'][UpdateGroup] => ({rows: 0, lines: 0, examples: []});

export async function previewUpdate(
  scope: ServerScope,
  {offset, ...request}: UpdateRequest & {offset: number},
): Promise<UpdatePreview> {
  const comparison = await compareFile(scope, request);
  const {sheet, mapping, shared, key} = comparison;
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
  function ofCell({record, columnId, index, before, after, conflictId}: Cell): UpdateLine {
    const source = record.sources[columnId];
    return {
      ...ofRecord(record),
      columnId,
      column: shared.find(each => each.index === index)?.name ?? mapping[index]?.header,
      before: shownText(before),
      after: shownText(after),
      ...(source && {id: conflictId, decided: {kind: source.kind, by: source.by}}),
    };
  }

  const groups = {
    new: noLines(),
    changed: noLines(),
    conflicting: noLines(),
    likely: noLines(),
    paired: noLines(),
    missing: noLines(),
    skipped: noLines(),
  };
  /** Those of a group's next items that are on the page that was asked for. */
  function onPage<Item>(name: UpdateGroup, items: readonly Item[]): Item[] {
    const from = offset - groups[name].lines;
    return items.slice(Math.max(0, from), Math.max(0, from + PAGE_SIZE));
  }
  function add<Item>(
    name: UpdateGroup,
    items: readonly Item[],
    lineOf: (item: Item) => UpdateLine,
    rows = items.length,
  ): void {
    groups[name].examples.push(...onPage(name, items).map(lineOf));
    groups[name].lines += items.length;
    groups[name].rows += rows;
  }
  const addCells = (name: UpdateGroup, cells: Cell[]): void =>
    add(name, cells, ofCell, new Set(cells.map(({record}) => record)).size);

  const doubts = new Doubts();
  const conflicts: Record<string, number> = {};
  let [unanswered, unchanged] = [0, 0];
  for await (const changes of comparison.changes) {
    const {paired, likely, missingIds} = changes;
    const cells = paired.flatMap(({record, differences}) =>
      differences.map(({index, before, after, conflictId}) => ({
        index,
        before,
        after,
        conflictId,
        record,
        columnId: mapping[index]?.to ?? '',
      })),
    );
    const conflicting = cells.filter(({conflictId}) => conflictId);
    for (const {columnId} of conflicting) conflicts[columnId] = (conflicts[columnId] ?? 0) + 1;
    add('new', changes.added, ({row}) => ofRow(row));
    addCells(
      'changed',
      cells.filter(({conflictId}) => !conflictId),
    );
    addCells('conflicting', conflicting);
    add('likely', likely, pair => ({...ofPair(pair), id: pair.id}));
    add('paired', changes.loose, ofPair);
    add('skipped', changes.skipped, ({row, why}) => ({...ofRow(row), why}));
    if (missingIds.length > 0) {
      const whole = await readWhole(scope.sql, onPage('missing', missingIds));
      add('missing', missingIds, id => ofRecord(whole(id)));
    }
    unanswered += likely.filter(({answer}) => answer === undefined).length;
    unchanged += paired.filter(({differences}) => differences.length === 0).length;
    doubts.add(changes);
  }

  return {
    mapping,
    keyColumnId: key?.id ?? null,
    keyIsRemembered: comparison.keyIsRemembered,
    keyDoubt: key?.doubt ?? null,
    groups,
    conflicts,
    unanswered,
    unchanged,
    newColumns: mapping.flatMap(({header, to}) => (to === NEW_COLUMN ? header : [])),
    refusal: comparison.refusal(groups.new.rows)?.message ?? null,
    seen: doubts.mark,
  };
}
