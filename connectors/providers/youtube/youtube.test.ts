import {expect, test} from 'vitest';
import {atom, CHANNEL, page, VIDEO} from '../shared/testing/invented-replies.ts';
import {answer, fire} from '../shared/testing/loopback.ts';

const channelPage = page(`<script>var a = {"channelId":"UC${'x'.repeat(22)}"}</script>
  <link rel="canonical" href="https://www.youtube.com/channel/${CHANNEL}">`);

test.each([
  ['@thornmeade', '/@thornmeade'],
  ['https://m.youtube.com/@thornmeade/videos', '/@thornmeade'],
  ['youtube.com/user/thornmeade?feature=x', '/user/thornmeade'],
])('resolves %s through the channel page', async (url, path) => {
  const {outcome, requests} = await fire('youtube', [answer(channelPage), answer(atom(VIDEO))], {params: {url}});
  expect(outcome).toBe('found');
  expect(requests.map(({url}) => url.pathname + url.search)).toEqual([path, `/feeds/videos.xml?channel_id=${CHANNEL}`]);
});

test.each([
  [answer('', 404), 'gone'],
  [answer(page()), 'unreadable'],
])('a channel page without an id is an error', async (reply, cause) => {
  expect(await fire('youtube', [reply], {params: {url: '@thornmeade'}})).toMatchObject({outcome: 'error', cause});
});
