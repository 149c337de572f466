import * as v from 'valibot';
import {expect, test} from 'vitest';
import {MAX_MESSAGE_BYTES, WhereaboutsSchema} from '../../../zero-schema/sheets/team/presence.ts';
import {RowStore} from '../records/row-store.ts';
import {RowView} from '../records/row-view.ts';
import {Shown} from '../records/shown.ts';
import {placeOf} from './place.ts';
import {cssString} from './presence-styles.ts';

test('a name cannot leave its CSS string', () => {
  expect(cssString('a"}\\\n<é')).toBe('"a\\22 \\7d \\5c \\a \\3c \\e9 "');
});

test('a huge selection is cut to the part around the cursor, and fits in a message', () => {
  const ids = (count: number, kind: string) => Array.from({length: count}, (_, n) => `${kind}-0123456789.${n}`);
  const view = new RowView(new RowStore());
  const cursor = {recordId: 'record-0123456789.70000', columnId: 'column-0123456789.199'};
  view.cursor.set(cursor);
  const all = ids(100_000, 'record');
  view.shown.set(new Shown({length: all.length, runs: [[0, all]], lost: []}));
  view.selection.set({fromId: all[0], toId: all.at(-1), count: all.length, columnIds: ids(200, 'column')});
  const place = v.parse(WhereaboutsSchema, placeOf(view, {bundleKey: 'news-page', allColumns: true}));
  expect(JSON.stringify(place).length).toBeLessThan(MAX_MESSAGE_BYTES);
  expect(place.selection?.recordIds).toContain(cursor.recordId);
  expect(place.selection?.columnIds).toContain(cursor.columnId);
});
