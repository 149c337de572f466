import {renderHook, waitFor} from '@testing-library/react';
import {expect, onTestFinished, test, vi} from 'vitest';
import {listDuplicates} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {useRead} from './use-read.ts';

test('a read shows its progress, lets an answer come before asking again, and gives up a question that changed', async () => {
  const asked: {signal: AbortSignal; answer(total: number): void}[] = [];
  vi.stubGlobal('fetch', (path: string, {signal}: {signal: AbortSignal}) =>
    path.startsWith('/api/progress/')
      ? Promise.resolve(Response.json({share: 0.25}))
      : new Promise(resolve => asked.push({signal, answer: total => resolve(Response.json({result: {total}}))})),
  );
  onTestFinished(() => void vi.unstubAllGlobals());
  const {result, rerender, unmount} = renderHook(({sheetId, version}) => useRead(listDuplicates, {sheetId}, version), {
    initialProps: {sheetId: 'one', version: 0},
  });
  await waitFor(() => expect(result.current.share).toBe(0.25), {timeout: 20_000});
  for (const version of [1, 2]) rerender({sheetId: 'one', version});
  asked[0].answer(7);
  await waitFor(() => expect(result.current).toMatchObject({result: {total: 7}, loading: true}));
  await waitFor(() => expect(asked).toHaveLength(2));

  rerender({sheetId: 'two', version: 2});
  await waitFor(() => expect(asked).toHaveLength(3));
  expect(asked[1].signal.aborted).toBe(true);
  asked[2].answer(9);
  asked[1].answer(8);
  await waitFor(() => expect(result.current).toMatchObject({result: {total: 9}, loading: false, share: undefined}));
  unmount();
});
