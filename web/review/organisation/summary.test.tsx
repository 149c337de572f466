import {expect, test} from 'vitest';
import {ApiError} from '../../core/sync/api.ts';
import {renderScreen, screen, waitFor} from '../../testing/render.tsx';
import {Summary} from './summary.tsx';

const stored = (id: string, text: string) => ({organisationSummaries: [{id, text, writtenBy: 'me', writtenAt: 1}]});
const field = () => screen.getByRole<HTMLTextAreaElement>('textbox', {name: 'Your summary'});

test('typed text is saved after its field has gone, with the text that it began as', async () => {
  const {user, calls, sync, rerender} = await renderScreen(<Summary recordId="a" canWrite />, {
    rows: stored('a', 'Old'),
  });
  await waitFor(() => expect(field().value).toBe('Old'));
  await user.type(field(), ' news');
  await sync(stored('a', 'Very Old'));
  expect(field().value).toBe('Old news');
  rerender(<p />);
  const args = {recordId: 'a', base: 'Old', text: 'Old news'};
  await waitFor(() => expect(calls).toEqual([{verb: 'organisation.write_summary', args}]), {timeout: 4000});
});

test('when a colleague changed the same words, both texts stay until the writer chooses', async () => {
  const answers = {
    'organisation.write_summary': ({base}) => {
      if (base !== 'Theirs') throw new ApiError('conflict', 'Editor has changed the same part of the summary.');
    },
  };
  const {user, calls, sync} = await renderScreen(<Summary recordId="b" canWrite />, {answers});
  await user.type(field(), 'Mine');
  await sync(stored('b', 'Theirs'));
  await user.tab();
  const both = await screen.findByRole('button', {name: 'Keep both'});
  expect(field().value).toBe('Mine');
  expect(screen.getByText('Theirs')).toBeTruthy();
  await user.click(both);
  await waitFor(() => expect(calls.at(-1)?.args).toEqual({recordId: 'b', base: 'Theirs', text: 'Theirs\n\nMine'}));
});
