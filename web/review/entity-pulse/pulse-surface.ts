import type {ColGroupDef} from 'ag-grid-community';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {firstPack} from '../../enrich/fires/pack-row.ts';
import {dataColumn, identityGroup} from '../../sheets/grid/columns.ts';
import type {Line, OpenSheet, Surface} from '../../sheets/records/open-sheet.ts';
import {categoryColumnId} from './category.ts';
import {CountsCell} from './counts-cell.tsx';
import {StoriesBlock} from './pulse-block.tsx';
import {StoryCommands} from './pulse-commands.tsx';

function columns(sheet: OpenSheet): ColGroupDef<Line>[] {
  const {packs} = sheet.bundle;
  const counts = packs.map(pack => ({
    colId: categoryColumnId(pack),
    headerName: pack.name,
    initialWidth: 256,
    cellRenderer: CountsCell,
    cellRendererParams: {pack},
  }));
  const canonical = packs.flatMap(pack => {
    const {target} = bindPack(pack, sheet.sheet, sheet.columns);
    return target ? dataColumn(sheet, target, {targetOf: pack}) : [];
  });
  return [
    identityGroup(sheet, bindPack(firstPack(sheet), sheet.sheet, sheet.columns)),
    {groupId: 'categories', headerName: 'To triage', children: counts},
    {groupId: 'target', headerName: 'Canonical', children: canonical},
  ];
}

/** Packs that gather articles: a column of live counts for each, and a card to triage them in. */
export const entityPulseSurface: Surface = {
  fits: (sheet, {packs}) =>
    sheet.kind === 'list' && packs.every(pack => fieldOf(pack).reads.by === 'articles' && pack.shape === 'list'),
  columns,
  Block: StoriesBlock,
  blockHeight: 470,
  Commands: StoryCommands,
  hints: [
    ['F', 'fire'],
    ['J K', 'move'],
    ['A', 'canonical'],
    ['C', 'context'],
    ['X', 'discard'],
    ['L', 'later'],
    ['O', 'open'],
    ['Ctrl Z', 'undo'],
  ],
};
