import './table.css';
import type {ColDef} from 'ag-grid-community';
import {setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import {isPhone} from '../../core/widgets/phone.ts';
import {dataColumn} from '../../sheets/grid/columns.ts';
import {packInHand, packsFilling} from '../../sheets/records/in-hand.tsx';
import type {Line, OpenSheet, Surface} from '../../sheets/records/open-sheet.ts';
import {stepColumn} from '../triage/pack-surface.ts';
import {FilledCell} from './filled-cell.tsx';
import {FilledHeader} from './filled-header.tsx';
import {NameCell} from './name-cell.tsx';
import {surfaceOf, TableBlock} from './table-block.tsx';
import {TableCommands} from './table-commands.tsx';
import {TableToolbar} from './table-toolbar.tsx';

const WIDTHS = {name: 220, website: 170, other: 140, filled: 230};
/** The pinned name and one more column share a phone's width. */
const WIDEST_ON_PHONE = {name: 136, other: 210};
const FIELDS_HEIGHT = 200;

/** One of the sheet's columns, followed by its connectors if it is unfolded. */
function withConnectors(open: OpenSheet, column: Column): ColDef<Line>[] {
  const {sheet, unfolded, setup} = open;
  const packs = packsFilling(open, column.id);
  const [isName, isWebsite] = [column.id === sheet.nameColumnId, column.id === sheet.websiteColumnId];
  const plain = dataColumn(open, column, {isName, isWebsite, targetOf: packs[0]});
  const maxWidth = isPhone() ? WIDEST_ON_PHONE[isName ? 'name' : 'other'] : plain.maxWidth;
  const own = {
    ...plain,
    maxWidth,
    suppressMovable: open.readOnly !== null,
    pinned: isName ? ('left' as const) : plain.pinned,
  };
  if (packs.length === 0) {
    if (isName) return [{...own, initialWidth: WIDTHS.name, cellRenderer: NameCell}];
    return [{...own, initialWidth: isWebsite ? WIDTHS.website : WIDTHS.other}];
  }
  const filled = {
    ...own,
    // Not an initial width, which a column that is already on screen would ignore.
    width: column.width ?? WIDTHS.filled,
    cellRenderer: FilledCell,
    cellRendererParams: {...own.cellRendererParams, packs},
    headerComponentParams: {innerHeaderComponent: FilledHeader},
  };
  if (!unfolded || !packs.includes(unfolded) || column.hidden) return [filled];
  const steps = unfolded.steps
    .filter(({connector}) => !setupNeed(connector, setup))
    .map(step => stepColumn(unfolded, step))
    .map(step => ({
      ...step,
      initialFlex: undefined,
      initialWidth: step.minWidth,
      cellClass: ['status-cell', 'unfolded-cell'],
    }));
  return [filled, ...steps];
}

/** The user's own columns, with every attached pack at work in the one that it fills. */
export const tableSurface: Surface = {
  fits: () => true,
  columns: open => [{children: open.columns.flatMap(column => withConnectors(open, column))}],
  Block: TableBlock,
  blockHeight(open) {
    const pack = packInHand(open);
    const height = pack ? surfaceOf(open, pack).blockHeight : FIELDS_HEIGHT;
    return typeof height === 'number' ? height : height(open);
  },
  Commands: TableCommands,
  Toolbar: TableToolbar,
  hints: [
    ['A', 'accept'],
    ['X', 'discard'],
    ['F', 'look further'],
    ['J K', 'move'],
    ['Space', 'its page'],
    ['Z', 'only this column'],
    ['Ctrl Z', 'undo'],
  ],
};
