import {generateRssFeed} from 'feedsmith';
import type {Platform} from '../../../zero-schema/sheets/fields/field.ts';
import {articleMeta, escapeHtml, link, notFound, page, prose, respond, time} from '../html.ts';
import {type Mention, mentionsOf} from '../mentions.ts';
import {ORGANISATIONS, type Organisation} from '../organisations.ts';
import {homeUrl, introOf, postsOf} from '../posts.ts';
import {accountOf, profileUrl} from '../profiles.ts';
import {dateOf, hash} from '../text.ts';

type OwnPost = {id: string; title: string; text: string; daysAgo: number};

const holder = (platform: Platform, account: string | null | undefined): Organisation | undefined =>
  ORGANISATIONS.find(org => org.profiles.includes(platform) && accountOf(org, platform) === account);

/** An account announces two of the site's posts, from the one at `first`. */
const announcements = (org: Organisation, first: number): OwnPost[] =>
  postsOf(org)
    .slice(first, first + 2)
    .map(post => ({id: String(hash(post.url)), title: post.title, text: post.summary, daysAgo: post.daysAgo}));

export function blueskyFeed(query: URLSearchParams): Response {
  const org = holder('bluesky', query.get('actor'));
  if (!org) return Response.json({error: 'InvalidRequest', message: 'Profile not found'}, {status: 400});
  const author = {did: `did:web:${org.host}`, handle: org.host, displayName: org.name};
  const feed = announcements(org, 0).map(({id, text, daysAgo}) => ({
    post: {
      uri: `at://${author.did}/app.bsky.feed.post/3sample${id}`,
      author,
      record: {$type: 'app.bsky.feed.post', text, createdAt: dateOf(daysAgo).toISOString()},
      likeCount: Number(id) % 40,
      repostCount: Number(id) % 7,
    },
  }));
  return Response.json({feed: feed.slice(0, Number(query.get('limit')) || 50)});
}

export function youtubeFeed(query: URLSearchParams): Response {
  const org = holder('youtube', query.get('channel_id'));
  if (!org) return notFound();
  const author = `<author><name>${escapeHtml(org.name)}</name><uri>${profileUrl(org, 'youtube')}</uri></author>`;
  const entries = announcements(org, 4).map(({id, title, text, daysAgo}) => {
    const video = `smpl${Number(id).toString(36).padStart(7, '0')}`;
    return `<entry><id>yt:video:${video}</id><yt:videoId>${video}</yt:videoId><title>Video: ${escapeHtml(title)}</title>
<link rel="alternate" href="https://www.youtube.com/watch?v=${video}"/>${author}<published>${dateOf(daysAgo).toISOString()}</published>
<media:group><media:description>${escapeHtml(text)}</media:description></media:group></entry>`;
  });
  const xml = `<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns:yt="http://www.youtube.com/xml/schemas/2015" xmlns:media="http://search.yahoo.com/mrss/" xmlns="http://www.w3.org/2005/Atom">
<id>yt:channel:${accountOf(org, 'youtube')}</id><title>${escapeHtml(org.name)}</title>${author}
${entries.join('\n')}
</feed>`;
  return respond(xml, 'text/xml');
}

const tootPage = ({author, text, daysAgo}: Omit<Mention, 'platform'>): Response =>
  page({
    title: `${author}: “${text}”`,
    head: articleMeta(author, text, daysAgo),
    body: `<article><h1>${escapeHtml(author)}</h1>${prose([text])}${time(daysAgo)}</article>`,
  });

export function mastodon(url: URL): Response {
  const [, user, isFeed] = /^\/@(\w+)(\.rss)?\/?$/.exec(url.pathname.replace(/\/\d+$/, '')) ?? [];
  const org = holder('mastodon', user);
  const profile = `${url.origin}/@${user}`;
  const toots = org
    ? announcements(org, 2).map(post => ({...post, author: org.name, url: `${profile}/${post.id}`}))
    : ORGANISATIONS.flatMap(mentionsOf);
  const toot = toots.find(each => each.url === url.origin + url.pathname);
  if (toot) return tootPage(toot);
  if (!org || /\/\d+$/.test(url.pathname)) return notFound();
  if (!isFeed) {
    const body = `<h1>${escapeHtml(org.name)}</h1>${prose([introOf(org)])}${link(homeUrl(org), org.host, 'rel="me"')}`;
    return page({title: `${org.name} (@${user}@${url.host})`, body});
  }
  const items = toots.map(each => ({link: each.url, pubDate: dateOf(each.daysAgo), description: prose([each.text])}));
  return respond(
    generateRssFeed({title: org.name, link: profile, description: `Public posts from @${user}`, items}),
    'application/rss+xml',
  );
}
