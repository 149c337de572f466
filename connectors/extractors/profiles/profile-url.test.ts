import {expect, test} from 'vitest';
import {parseProfile} from './profile-url.ts';

test.each([
  ['http://mobile.twitter.com/#!/Fernlow', 'x', 'https://x.com/Fernlow'],
  ['https://twitter.com/intent/follow?screen_name=fernlow', 'x', 'https://x.com/fernlow'],
  ['https://de-de.facebook.com/fernlow/about/?ref=page', 'facebook', 'https://www.facebook.com/fernlow'],
  ['https://facebook.com/pages/Fernlow/123', 'facebook', 'https://www.facebook.com/pages/Fernlow/123'],
  ['https://facebook.com/profile.php?id=12&sk=x', 'facebook', 'https://www.facebook.com/profile.php?id=12'],
  ['https://uk.linkedin.com/company/fernlow/jobs', 'linkedin', 'https://www.linkedin.com/company/fernlow'],
  ['https://youtube.com/@fernlow/videos', 'youtube', 'https://www.youtube.com/@fernlow'],
  ['https://instagram.com/fern.low/?hl=en', 'instagram', 'https://www.instagram.com/fern.low'],
  ['https://bsky.app/profile/fernlow.example', 'bluesky', 'https://bsky.app/profile/fernlow.example'],
  ['https://de.m.wikipedia.org/wiki/Fernlow_Trust#Lage', 'wikipedia', 'https://de.wikipedia.org/wiki/Fernlow_Trust'],
  ['https://pond.example/@fernlow/', 'mastodon', 'https://pond.example/@fernlow'],
])('%s is a profile', (address, platform, url) => expect(parseProfile(address)).toMatchObject({platform, url}));

test.each([
  'https://twitter.com/intent/tweet?url=x',
  'https://x.com/fernlow/status/1',
  'https://x.com/hashtag/ponds',
  'https://x.com/search?q=fernlow',
  'https://facebook.com/sharer.php?u=x',
  'https://facebook.com/fernlow/posts/1',
  'https://facebook.com/',
  'https://linkedin.com/shareArticle?url=x',
  'https://youtube.com/watch?v=1',
  'https://instagram.com/p/abc',
  'https://bsky.app/profile/a.example/post/1',
  'https://en.wikipedia.org/wiki/Special:Search',
  'https://pond.example/@fernlow/1',
  'https://medium.com/@fernlow',
  'https://other.example/x.com/fernlow',
  'javascript:void(0)',
])('%s is not', address => expect(parseProfile(address)).toBeNull());
