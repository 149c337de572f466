import {markNoData} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {firstPack} from '../../enrich/fires/pack-row.ts';
import {stepRow} from '../../enrich/fires/row-commands.ts';
import type {Row} from '../../sheets/records/row-store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {categoryColumnId, openCategory} from './category.ts';
import {useFireBundle} from './use-fire-bundle.ts';

/** Keys for the row under the cursor. */
export function StoryCommands(): null {
  const sheet = useSheet();
  const {view, bundle} = sheet;
  const {act} = useVerbs();
  const fire = useFireBundle();
  const group = 'On a row';
  const step = (by: 1 | -1): void => stepRow(view, by, categoryColumnId(firstPack(sheet)));

  const onRow = (label: string, key: string, run: (row: Row, pack: Pack) => unknown): Command => ({
    label,
    group,
    keys: [key],
    run() {
      const row = view.current();
      const pack = bundle.packs.find(each => categoryColumnId(each) === view.cursor.get()?.columnId);
      return row ? run(row, pack ?? firstPack(sheet)) : step(1);
    },
  });
  const show = (label: string, key: string, tab: string): Command =>
    onRow(label, key, (row, pack) => openCategory(view, row.id, pack, tab));
  const turn = (label: string, key: string, by: number): Command =>
    onRow(label, key, (row, pack) =>
      openCategory(view, row.id, bundle.packs.at((bundle.packs.indexOf(pack) + by) % bundle.packs.length) ?? pack),
    );

  useCommands([
    onRow(`Fire ${bundle.name}`, 'f', row => fire(row)),
    turn('Next category', ']', 1),
    turn('Previous category', '[', -1),
    show('Preview a request', 'p', 'request'),
    show('Show a receipt', 'r', 'receipt'),
    show('Show the fire history', 'h', 'history'),
    show('Show all fields', 'e', 'fields'),
    onRow('Has nothing in this category', 'n', ({id, record}, {key}) =>
      act(markNoData, {recordId: id, packKey: key, marked: !hasNoData(record, sheet.sheet.targets[key])}),
    ),
    {label: 'Next row', group, keys: ['j', 'shift+j'], repeats: true, run: () => step(1)},
    {label: 'Previous row', group, keys: ['k', 'shift+k'], repeats: true, run: () => step(-1)},
  ]);

  return null;
}
