import {expect, test} from 'vitest';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {startApp} from '../../testing/app.ts';

const {team} = await startApp();

test('a cell is set only over the text that its caller saw, when the caller says what that was', async () => {
  const {owner, editor, importRows} = await team();
  const {idOf, columnId, text} = await importRows([
    ['Name', 'Town'],
    ['Averlock', 'Leeds'],
  ]);
  const cell = {recordId: idOf('Averlock'), columnId: columnId('Name')};
  await editor.call(setCell, {...cell, text: 'Theirs', seen: 'Averlock'});
  await expect(owner.call(setCell, {...cell, text: 'Mine', seen: 'Averlock'})).rejects.toMatchObject({
    code: 'conflict',
    message: 'editor has changed Name to “Theirs” meanwhile.',
  });
  expect(await text(cell.recordId, 'Name')).toBe('Theirs');
  await owner.call(setCell, {...cell, text: 'Theirs', seen: 'Averlock'});
  await owner.call(setCell, {...cell, text: 'Mine'});
  expect(await text(cell.recordId, 'Name')).toBe('Mine');
});
