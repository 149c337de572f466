import {expect, test} from 'vitest';
import {renderScreen, screen, USER_ID, waitFor, within} from '../../testing/render.tsx';
import {TokensPage} from './tokens-page.tsx';

test('revoking a token asks first, and takes its secret off the screen', async () => {
  let tokens = [];
  const answers = {
    'token.list': () => tokens,
    'token.create'({name, role}) {
      tokens = [{id: 'one', userId: USER_ID, name, role}];
      return {tokenId: 'one', token: 'wn_secret'};
    },
    'token.revoke': () => void tokens.pop(),
  };
  const {user} = await renderScreen(<TokensPage />, {answers});
  await user.type(screen.getByLabelText('What it is for'), 'Agent{Enter}');
  await user.click(await screen.findByRole('button', {name: 'Revoke Agent'}));
  expect([tokens.length, screen.getByDisplayValue('wn_secret')]).toEqual([1, expect.anything()]);
  await user.click(within(screen.getByRole('dialog')).getByRole('button', {name: /^Revoke/}));
  await waitFor(() => expect(screen.queryByDisplayValue('wn_secret')).toBeNull());
  await screen.findByText('There are no tokens yet.');
});
