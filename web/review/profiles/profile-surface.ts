import type {ColGroupDef} from 'ag-grid-community';
import {PROFILE_BUILDER} from '../../../zero-schema/enrich/packs/profiles.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {firstPack} from '../../enrich/fires/pack-row.ts';
import {dataColumn, identityGroup} from '../../sheets/grid/columns.ts';
import type {Line, OpenSheet, Surface} from '../../sheets/records/open-sheet.ts';
import {compact} from '../triage/pack-surface.ts';
import {ProfileBlock} from './profile-block.tsx';
import {FilledCount, ProfileCell, RowStatusCell} from './profile-cells.tsx';
import {ProfileCommands, STATUS_COLUMN} from './profile-row.ts';

function columns(sheet: OpenSheet): ColGroupDef<Line>[] {
  // Each count stands above its column, so that eight names fit a laptop's screen.
  const targets = sheet.bundle.packs.flatMap((pack): ColGroupDef<Line>[] => {
    const {target} = bindPack(pack, sheet.sheet, sheet.columns);
    if (!target) return [];
    const column = dataColumn(sheet, target);
    const cellRendererParams = {...column.cellRendererParams, pack};
    const children = [
      {...column, initialWidth: 113, suppressMovable: true, cellRenderer: ProfileCell, cellRendererParams},
    ];
    const headerGroupComponentParams = {columnId: target.id};
    return [{groupId: `target:${pack.key}`, headerGroupComponent: FilledCount, headerGroupComponentParams, children}];
  });
  const status = {
    colId: STATUS_COLUMN,
    headerName: 'Profiles',
    width: 108,
    cellClass: 'status-cell',
    cellRenderer: RowStatusCell,
  };
  return [
    compact(identityGroup(sheet, bindPack(firstPack(sheet), sheet.sheet, sheet.columns)), sheet, [190, 180]),
    {groupId: 'chain', headerName: 'Whole row', children: [status]},
    ...targets,
  ];
}

/** A column for each platform, and under the open row one candidate for each. */
export const profileSurface: Surface = {
  fits: (_, bundle) => bundle.key === PROFILE_BUILDER,
  columns,
  Block: ProfileBlock,
  blockHeight: 376,
  Commands: ProfileCommands,
  hints: [
    ['F', 'fire the row'],
    ['J K', 'move'],
    ['A', 'accept'],
    ['X', 'discard'],
    ['V', 'edit the link'],
    ['N', 'has none'],
    ['P', 'preview request'],
    ['Ctrl Z', 'undo'],
  ],
};
