import type {ColDef, ColGroupDef} from 'ag-grid-community';
import {stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {firstPack, stepColumnId} from '../../enrich/fires/pack-row.ts';
import {RowCommands} from '../../enrich/fires/row-commands.ts';
import {StatusCell} from '../../enrich/fires/status-cell.tsx';
import {dataColumn, identityGroup} from '../../sheets/grid/columns.ts';
import {NotedHeader} from '../../sheets/grid/headers.tsx';
import type {Line, OpenSheet, Surface} from '../../sheets/records/open-sheet.ts';
import {ResultBlock} from './result-block.tsx';

// A connector's column is as wide as its header, and no narrower than the longest common chip.
const [NARROWEST, HEADER_ROOM, LETTER_WIDTH] = [104, 64, 7];
/** Sites fail most often, and "! Blocked 403" must fit. */
const FAILURE_ROOM = 114;

/** Narrower than the grid's usual, unless somebody has sized the column, so that a whole chain fits a laptop. */
export function compact(group: ColGroupDef<Line>, {columns}: OpenSheet, widths: readonly number[]): ColGroupDef<Line> {
  const children = group.children.map((child: ColDef<Line>, place) => {
    const isSized = columns.find(({id}) => id === child.colId)?.width;
    return isSized || !widths[place] ? child : {...child, initialWidth: widths[place]};
  });
  return {...group, children};
}

export function stepColumn(pack: Pack, step: Step): ColDef<Line> {
  const [label, credits] = [stepLabel(step), stepCredits(step)];
  return {
    colId: stepColumnId(step),
    headerName: label,
    headerComponentParams: {
      innerHeaderComponent: NotedHeader,
      innerHeaderComponentParams: {note: credits > 0 ? `${credits} cr` : 'free'},
    },
    minWidth: Math.max(step.connector === 'site' ? FAILURE_ROOM : NARROWEST, HEADER_ROOM + LETTER_WIDTH * label.length),
    cellClass: 'status-cell',
    initialFlex: 1,
    cellRenderer: StatusCell,
    cellRendererParams: {pack, step},
  };
}

function columns(sheet: OpenSheet): ColGroupDef<Line>[] {
  const pack = firstPack(sheet);
  const binding = bindPack(pack, sheet.sheet, sheet.columns);
  const {target, website} = binding;
  const steps = (inChain: boolean) =>
    pack.steps.filter(step => step.inChain === inChain).map(step => stepColumn(pack, step));
  return [
    compact(identityGroup(sheet, binding), sheet, [190, 180]),
    compact(
      {
        groupId: 'target',
        headerName: 'Target',
        children: target ? [dataColumn(sheet, target, {targetOf: pack, isWebsite: target === website})] : [],
      },
      sheet,
      [200],
    ),
    {groupId: 'chain', headerName: 'Connectors, in chain order', children: steps(true)},
    {groupId: 'palette', headerName: 'Fired only when asked', children: steps(false)},
  ];
}

/** One pack: its identity, its target, and a status cell for each connector. */
export const packSurface: Surface = {
  fits: () => true,
  columns,
  Block: ResultBlock,
  blockHeight: 284,
  Commands: RowCommands,
  hints: [
    ['F', 'fire next'],
    ['J K', 'move'],
    ['A', 'accept'],
    ['X', 'discard'],
    ['P', 'preview request'],
    ['R', 'receipt'],
    ['Ctrl Z', 'undo'],
  ],
};
