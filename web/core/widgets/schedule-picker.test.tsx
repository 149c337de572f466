import {expect, test} from 'vitest';
import {renderScreen, screen} from '../../testing/render.tsx';
import {SchedulePicker} from './schedule-picker.tsx';

const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

async function pick(value, label: string, option: string) {
  const chosen: unknown[] = [];
  const {user} = await renderScreen(
    <SchedulePicker label="Check" none="Never" value={value} onChange={each => chosen.push(each)} />,
  );
  await user.selectOptions(screen.getByLabelText(label), option);
  return chosen;
}

test('a new schedule is in the chooser’s time zone', async () => {
  expect(await pick(null, 'Check', 'Quarterly')).toEqual([{every: 'quarter', day: 1, hour: 6, timeZone: own}]);
});

test('a colleague’s schedule keeps its time zone and hour, and a day of the month is no day of the week', async () => {
  const theirs = {every: 'month', day: 20, hour: 9, timeZone: 'Pacific/Chatham'};
  expect(await pick(theirs, 'Check', 'Weekly')).toEqual([{...theirs, every: 'week', day: 1}]);
  expect(screen.getByLabelText('Time zone').value).toBe('Pacific/Chatham');
});
