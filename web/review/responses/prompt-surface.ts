import type {ColGroupDef} from 'ag-grid-community';
import {tokensIn} from '../../../zero-schema/enrich/fires/templates.ts';
import {outputColumn} from '../../../zero-schema/enrich/prompts/outputs.ts';
import {isPromptPack, promptOfPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {bindPack, columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {firstPack, type PackRow, packRow, stepColumnId} from '../../enrich/fires/pack-row.ts';
import {stepRow} from '../../enrich/fires/row-commands.ts';
import {StatusCell} from '../../enrich/fires/status-cell.tsx';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {dataColumn, identityGroup} from '../../sheets/grid/columns.ts';
import type {Line, OpenSheet, Surface} from '../../sheets/records/open-sheet.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {PromptBlock} from './prompt-block.tsx';

function columns(open: OpenSheet): ColGroupDef<Line>[] {
  const pack = firstPack(open);
  const {template, outputs} = promptOfPack(pack);
  const binding = bindPack(pack, open.sheet, open.columns);
  const filled = [...new Set(outputs.flatMap(output => outputColumn(pack, output, open.sheet, open.columns) ?? []))];
  const read = tokensIn(template).flatMap(token => columnNamed(open.columns, token) ?? []);
  const identity = identityGroup(open, {...binding, others: read});
  return [
    {
      ...identity,
      headerName: 'The prompt reads',
      children: identity.children.filter(child => !filled.some(({id}) => 'colId' in child && child.colId === id)),
    },
    {
      groupId: 'chain',
      headerName: 'Prompt',
      children: pack.steps.map(step => ({
        colId: stepColumnId(step),
        headerName: 'Model',
        initialWidth: 130,
        cellClass: 'status-cell',
        cellRenderer: StatusCell,
        cellRendererParams: {pack, step},
      })),
    },
    {
      groupId: 'target',
      headerName: 'It fills',
      children: filled.map(column => ({
        ...dataColumn(open, column, column === binding.target ? {targetOf: pack} : {}),
        ...(column.type === 'text' && !column.width && {initialFlex: 1, minWidth: 220}),
      })),
    },
  ];
}

function PromptCommands(): null {
  const sheet = useSheet();
  const {view} = sheet;
  const pack = firstPack(sheet);
  const {fire, toggleNoData} = useRowActions();
  const [step] = pack.steps;
  const move = (by: 1 | -1): void => stepRow(view, by, step && stepColumnId(step));
  const group = 'On a row';
  const onRow = (label: string, keys: string[], run: (at: PackRow) => void): Command => ({
    label,
    group,
    keys,
    run() {
      const row = view.current();
      if (row) run(packRow(sheet, pack, row));
      else move(1);
    },
  });
  useCommands([
    onRow('Fire the prompt', ['f'], at => fire(at, step)),
    onRow('Show the prompt and its response', ['p', 'r'], ({row}) => view.open.set({recordId: row.id})),
    onRow('Has no data', ['n'], toggleNoData),
    {label: 'Next', group, keys: ['j'], repeats: true, run: () => move(1)},
    {label: 'Previous', group, keys: ['k'], repeats: true, run: () => move(-1)},
  ]);
  return null;
}

/** A prompt: the columns that it reads, the model's status, and the columns that it fills. */
export const promptSurface: Surface = {
  fits: (_, bundle) => bundle.packs.every(isPromptPack),
  columns,
  Block: PromptBlock,
  blockHeight: 284,
  Commands: PromptCommands,
  hints: [
    ['F', 'fire'],
    ['J K', 'move'],
    ['A', 'accept'],
    ['E', 'edit'],
    ['1–5', 'flag'],
    ['P', 'prompt'],
    ['Ctrl Z', 'undo'],
  ],
};
