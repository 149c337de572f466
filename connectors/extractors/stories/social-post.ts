import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import {labelFit} from '../judge/name-match.ts';
import {parseProfile} from '../profiles/profile-url.ts';
import type {Identity} from './identity.ts';

/** The author is absent where a post's address does not give one. */
export type SocialPost = {platform: string; handle?: string; authorUrl?: string};

const POSTS: [platform: string, address: RegExp, profile?: string][] = [
  ['x', /^(?:mobile\.)?(?:x|twitter)\.com\/(\w+)\/status\//, 'https://x.com/'],
  ['bluesky', /^bsky\.app\/profile\/([^/]+)\/post\//, 'https://bsky.app/profile/'],
  ['linkedin', /^(?:\w+\.)?linkedin\.com\/(?:posts\/([^/_]+)_|pulse\/|feed\/update\/)/],
  [
    'facebook',
    /^(?:[\w-]+\.)?facebook\.com\/(?:groups\/[^/]+|([^/]+))\/(?:posts|videos|photos|permalink)\/./,
    'https://www.facebook.com/',
  ],
  ['instagram', /^instagram\.com\/(?:([\w.]+)\/)?(?:p|reel)\/./, 'https://www.instagram.com/'],
  ['threads', /^threads\.(?:net|com)\/@([\w.]+)\/post\//, 'https://www.threads.com/@'],
  ['tiktok', /^tiktok\.com\/@([\w.]+)\/video\//, 'https://www.tiktok.com/@'],
  ['youtube', /^(?:youtube\.com\/(?:watch|shorts\/)|youtu\.be\/.)/],
  ['reddit', /^(?:old\.)?reddit\.com\/r\/\w+\/comments\//],
  ['hacker-news', /^news\.ycombinator\.com\/item/],
];

export function parsePost(address: string): SocialPost | null {
  const url = URL.parse(address);
  if (!url) return null;
  for (const [platform, pattern, profile] of POSTS) {
    const match = pattern.exec(bareHost(url.host) + url.pathname);
    if (match) return {platform, handle: match[1], authorUrl: profile && match[1] && profile + match[1]};
  }
  const user = /^\/@(\w+)\/\d+\/?$/.exec(url.pathname)?.[1];
  const author = user ? parseProfile(`${url.origin}/@${user}`) : null;
  return author && {platform: author.platform, handle: author.handle, authorUrl: author.url};
}

/** True for an accepted account, and for one whose handle is the organisation's domain or spells its whole name. */
export function isOwnPost({platform, handle}: SocialPost, {accounts, name, website}: Identity): boolean {
  if (!handle) return false;
  const given = handle.toLowerCase();
  if (accounts.some(account => account.platform === platform && account.handle.toLowerCase() === given)) return true;
  const label = given.replace(/@.*|\.bsky\.social$/, '');
  return given === bareHost(URL.parse(website ?? '')?.hostname ?? '') || labelFit(name, label) === 1;
}
