import {expect, test} from 'vitest';
import {renderScreen, screen, waitFor, within} from '../../testing/render.tsx';
import {MembersPage} from './members-page.tsx';

const colleague = {id: 'colleague', name: 'Colleague', email: 'colleague@team.test', role: 'viewer', joinedAt: 1};
const rows = {members: [colleague, {...colleague, id: 'former', name: 'Former', removedAt: 2}]};
const rowOf = name => within(screen.getByRole('row', {name: new RegExp(name)}));

test('an editor sees who is in the workspace, and can change nobody', async () => {
  await renderScreen(<MembersPage />, {role: 'editor', rows});
  expect(rowOf('Colleague').getByText('Viewer')).toBeTruthy();
  expect(screen.queryByText('Former')).toBeNull();
  expect(screen.queryByRole('combobox')).toBeNull();
  expect(screen.queryByRole('button', {name: 'Remove'})).toBeNull();
});

test('an owner is asked before a removal, and reads a refusal in the same dialog', async () => {
  const answers = {'member.remove': () => Promise.reject(new Error('Not today.'))};
  const {user, calls} = await renderScreen(<MembersPage />, {role: 'owner', rows, answers});
  await user.click(rowOf('Colleague').getByRole('button', {name: 'Remove'}));
  expect(calls).toEqual([]);

  const dialog = within(screen.getByRole('dialog', {name: 'Remove Colleague?'}));
  await user.click(dialog.getByRole('button', {name: 'Remove'}));
  await waitFor(() => expect(calls).toEqual([{verb: 'member.remove', args: {userId: 'colleague'}}]));
  expect(await dialog.findByText('Not today.')).toBeTruthy();
});
