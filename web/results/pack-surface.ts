import type {ColDef, ColGroupDef} from 'ag-grid-community';
import {stepCredits, stepLabel} from '../../zero-schema/fires/chain.ts';
import {bindPack} from '../../zero-schema/packs/binding.ts';
import type {Pack, Step} from '../../zero-schema/packs/pack.ts';
import {dataColumn, identityGroup} from '../grid/columns.ts';
import {NotedHeader} from '../grid/headers.tsx';
import type {OpenSheet} from '../sheet/sheet-context.ts';
import type {Line, Surface} from '../sheet/surface.ts';
import {firstPack, stepColumnId} from './pack-row.ts';
import {ResultBlock} from './result-block.tsx';
import {RowCommands} from './row-commands.ts';
import {StatusCell} from './status-cell.tsx';

function stepColumn(pack: Pack, step: Step): ColDef<Line> {
  const credits = stepCredits(step);
  return {
    colId: stepColumnId(step),
    headerName: stepLabel(step),
    headerComponentParams: {
      innerHeaderComponent: NotedHeader,
      innerHeaderComponentParams: {note: credits > 0 ? `${credits} cr` : 'free'},
    },
    minWidth: 132,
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
    identityGroup(sheet, binding),
    {
      groupId: 'target',
      headerName: 'Target',
      children: target ? [dataColumn(sheet, target, {targetOf: pack, isWebsite: target === website})] : [],
    },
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
