import {expect, test} from 'vitest';
import {renderScreen, screen, USER_ID, waitFor} from '../../testing/render.tsx';
import {Banners} from './banners.tsx';

const notice = (text, createdAt, userId = USER_ID) => ({id: `n${createdAt}`, userId, text, createdAt});

test('a person sees only their newest notice, and the one before once that is dismissed', async () => {
  const {user, sync, calls} = await renderScreen(<Banners />, {rows: {notices: [notice('Older', 1)]}});
  await sync({notices: [notice('Newer', 2), notice('For a colleague', 3, 'colleague')]});
  expect(screen.getByRole('status').textContent).toContain('Newer');

  await user.click(screen.getByRole('button', {name: 'Dismiss'}));
  await waitFor(() => expect(screen.getByRole('status').textContent).toContain('Older'));
  expect(calls).toEqual([{verb: 'notice.dismiss', args: {noticeId: 'n2'}}]);
});

test('a short loss of the connection raises no banner, and a long one does', async () => {
  const {setConnection} = await renderScreen(<Banners />);
  await setConnection({name: 'connecting', reason: 'lost'});
  expect(screen.queryByRole('alert')).toBeNull();
  await setConnection({name: 'disconnected', reason: 'lost'});
  expect(screen.getByRole('alert').textContent).toContain('Winnow cannot be reached');
});

test('after a restore, schedules are said to be held until an editor resumes them', async () => {
  const workspaces = [{id: 'workspace', name: 'Ours', createdAt: 1, schedulesHeldAt: 2}];
  const {user, calls} = await renderScreen(<Banners />, {role: 'editor', rows: {workspaces}});
  await user.click(await screen.findByRole('button', {name: 'Resume schedules'}));
  await waitFor(() => expect(screen.queryByRole('status')).toBeNull());
  expect(calls).toEqual([{verb: 'workspace.resume_schedules', args: {}}]);
});
