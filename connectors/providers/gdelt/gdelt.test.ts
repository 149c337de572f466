import {expect, test} from 'vitest';
import {STORY} from '../shared/testing/invented-replies.ts';
import {answer, fire} from '../shared/testing/loopback.ts';

test('reads titles with a bare backslash, a control character and spaced punctuation', async () => {
  const body = `{"articles": [{"url": "${STORY}", "title": "Up 4 % , in \\ out\t\\"now\\" \\\\ ? "}]}`;
  const {items} = await fire('gdelt', [answer(body)], {params: {query: 'seeds'}});
  expect(items[0].title).toBe('Up 4%, in \\ out "now" \\?');
});
