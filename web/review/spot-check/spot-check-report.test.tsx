import {expect, test, vi} from 'vitest';
import {renderScreen, screen, waitFor} from '../../testing/render.tsx';
import {SpotCheckReport} from './spot-check-report.tsx';

const where = {sheetId: 'sheet'};
const verdicts = Array.from({length: 20}, (_, n) => n < 18);

test('it says how sure the sample is, and takes back exactly what it counted', async () => {
  const onClose = vi.fn();
  const answers = {
    'rule.sample': () => ({itemIds: [], total: 147, seen: 'mark'}),
    'rule.take_back': () => ({values: 147}),
  };
  const {user, calls} = await renderScreen(<SpotCheckReport {...{where, verdicts, onClose}} />, {answers});
  screen.getByText('18 of 20 were right');
  await screen.findByText(/147 values are still unchecked.*between 70% and 97%/);
  await user.click(screen.getByRole('button', {name: 'Take back 147 values'}));
  await waitFor(() => expect(onClose).toHaveBeenCalled());
  expect(calls).toContainEqual({verb: 'rule.take_back', args: {sheetId: 'sheet', seen: 'mark'}});
});

test('with nothing left unchecked, it offers nothing to take back', async () => {
  const answers = {'rule.sample': () => ({itemIds: [], total: 0, seen: 'mark'})};
  const {calls} = await renderScreen(<SpotCheckReport {...{where, verdicts}} onClose={() => {}} />, {answers});
  await waitFor(() => expect(calls).toHaveLength(1));
  screen.getByRole('button', {name: 'Done'});
  expect(screen.queryByRole('button', {name: /Take back/})).toBeNull();
});
