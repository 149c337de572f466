import {expect, onTestFinished, test, vi} from 'vitest';
import {createSamplePool} from '../../zero-schema/sources/verbs.ts';
import {renderScreen, screen, waitFor} from '../testing/render.tsx';
import {ImportDialog} from './import-dialog.tsx';

test('it says what Internal means, and keeps a chosen file to the sample web when asked to', async () => {
  const answers = {[createSamplePool.name]: () => ({sheetId: 'pool', added: 0, merged: 0})};
  const {user, calls} = await renderScreen(<ImportDialog onClose={() => {}} />, {answers});
  expect(screen.getByRole('dialog').textContent).toContain('Internal: colleagues can use it');
  const others = globalThis.fetch;
  const uploads = vi
    .spyOn(globalThis, 'fetch')
    .mockImplementation(async (url, init) =>
      String(url).includes('/uploads') ? Response.json({uploadId: 'upload'}) : others(url, init),
    );
  onTestFinished(() => uploads.mockRestore());
  await user.click(screen.getByLabelText(/on the sample web only/));
  await user.upload(document.querySelector('input[type=file]'), new File(['https://a.example/'], 'list.txt'));
  await waitFor(() => expect(calls).toEqual([{verb: createSamplePool.name, args: {uploadId: 'upload'}}]));
});
