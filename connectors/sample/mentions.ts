import type {Organisation} from './organisations.ts';
import {tokensOf} from './posts.ts';
import {MASTODON_HOST} from './profiles.ts';
import {SOCIAL_POSTS} from './story-templates.ts';
import {fill, hash, nth, slug} from './text.ts';

/** A post about an organisation by somebody else. */
export type Mention = {url: string; platform: string; author: string; text: string; daysAgo: number};

const GROUPS = ['Residents', 'Volunteers', 'Forum', 'Parents'];

const ADDRESSES: [platform: string, address: (handle: string, id: string) => string][] = [
  ['Mastodon', (handle, id) => `https://${MASTODON_HOST}/@${handle}/${id}`],
  ['Bluesky', (handle, id) => `https://bsky.app/profile/${handle}.example/post/3sample${id}`],
  ['X', (handle, id) => `https://x.com/${handle.slice(0, 15)}/status/${id}`],
  ['LinkedIn', (handle, id) => `https://www.linkedin.com/posts/${handle}_activity-${id}`],
];

export function mentionsOf(org: Organisation): Mention[] {
  return ADDRESSES.map(([platform, address], index) => {
    const at = hash(org.name) + index;
    const tokens = tokensOf(org, index);
    const author = `${tokens.place} ${nth(GROUPS, at)}`;
    const url = address(slug(author).replaceAll('-', ''), String(at));
    return {url, platform, author, text: fill(nth(SOCIAL_POSTS, at), tokens), daysAgo: 1 + ((at * 7) % 30)};
  });
}
