import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import type {RowView} from '../../sheets/records/row-view.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {firstPack, type PackRow, packRow, stepColumnId, stepUnderCursor} from './pack-row.ts';
import {useRowActions} from './use-row-actions.ts';

/** Moves the cursor one row. An open block goes along with it. */
export function stepRow(view: RowView, by: 1 | -1, columnId?: string): void {
  const shown = view.shown.get();
  const cursor = view.cursor.get();
  const place = shown.placeOf(cursor?.recordId);
  const to = cursor ? place >= 0 && shown.idAt(place + by) : shown.idAt(0);
  if (!to) return;
  const open = view.open.get();
  if (open) view.open.set({...open, recordId: to, tab: open.tab === 'link' ? undefined : open.tab});
  view.goTo(to, cursor ? undefined : columnId);
  view.settle(to);
}

/** Keys for the row under the cursor. */
export function RowCommands(): null {
  const sheet = useSheet();
  const {view} = sheet;
  const pack = firstPack(sheet);
  const {fire, toggleNoData, enterOwn} = useRowActions();
  const firstColumn = pack.steps[0] && stepColumnId(pack.steps[0]);

  const onRow = (label: string, key: string, run: (at: PackRow) => void): Command => ({
    label,
    group: 'On a row',
    keys: [key],
    run() {
      const row = view.current();
      if (row) run(packRow(sheet, pack, row));
      else stepRow(view, 1, firstColumn);
    },
  });
  const show = (label: string, key: string, tab: string): Command =>
    onRow(label, key, ({row}) =>
      view.open.set({recordId: row.id, packKey: pack.key, stepId: stepUnderCursor(sheet, pack)?.id, tab}),
    );

  useCommands([
    onRow('Fire the next connector', 'f', at => fire(at)),
    onRow('Fire the connector under the cursor', 'shift+f', at => fire(at, stepUnderCursor(sheet, pack))),
    show('Preview the request', 'p', 'request'),
    show('Show the receipt', 'r', 'receipt'),
    show('Show the fire history', 'h', 'history'),
    show('Show all fields', 'e', 'fields'),
    onRow('Give my own value', 'v', enterOwn),
    onRow(`Has no ${pack.noun}`, 'n', toggleNoData),
    onRow('Open the link or the website', 'o', ({row, binding, subject}) => {
      const target = parseWebsite(cellText(row.record, binding.target?.id));
      const link = target.kind === 'address' ? target : subject.website;
      if (link.kind === 'address') openOutside(link.url);
    }),
    {label: 'Next', group: 'On a row', keys: ['j'], repeats: true, run: () => stepRow(view, 1, firstColumn)},
    {label: 'Previous', group: 'On a row', keys: ['k'], repeats: true, run: () => stepRow(view, -1, firstColumn)},
  ]);
  return null;
}
