import type {Platform} from '../../../zero-schema/sheets/fields/field.ts';
import {decoded} from '../../pages/words.ts';

type SocialPlatform = Platform | 'tiktok' | 'threads' | 'github' | 'vimeo' | 'flickr' | 'pinterest' | 'telegram';
export type Profile = {platform: SocialPlatform; url: string; handle: string};
type Reader = (parts: string[], url: URL) => Omit<Profile, 'platform'> | null;

/** The platforms' own pages, which look like handles. */
const RESERVED = new Set(
  `about account accounts ads apps blog business compose contact creators dialog direct download embed events explore
  features feed gaming hashtag hashtags help home i intent jobs legal live login logout marketplace media messages notes
  notifications oauth p permalink photo photos pin platform playlist plugins policies policy premium pricing privacy reel
  reels redirect results search settings share sharer shorts signin signup sponsors stories story t tags terms topics tos
  tr trending tv upload video videos watch widgets
  facebook twitter x instagram youtube linkedin tiktok pinterest username yourusername yourpage`.split(/\s+/),
);
const TABS =
  /^(?:about|home|posts|photos|videos|featured|playlists|timeline|info|reviews|events|media|reels|streams|shorts|community|likes|followers|following|with_replies|feed)$/i;
/** Sites other than Mastodon servers whose profiles are also at /@name. */
const NOT_MASTODON =
  /(?:^|\.)(?:medium|substack|unsplash|flipboard|google|snapchat|odysee|observablehq|npmjs|replit|figma|ko-fi|gettr|truthsocial|clubhouse|vk|lemon8-app|hashnode|loom)\.com$|^(?:hackmd\.io|matrix\.to|page\.line\.me)$/;

/** Reads "/name" and "/name/tab"; anything deeper is a post. */
const named =
  (prefix: string, shape: RegExp): Reader =>
  ([first = '', tab, deeper]) => {
    const handle = first.replace(/^@/, '');
    if (!shape.test(first) || RESERVED.has(handle.toLowerCase()) || deeper || (tab && !TABS.test(tab))) return null;
    return {url: prefix + encodeURI(handle), handle};
  };

const x: Reader = (parts, url) => {
  const follow = parts[0] === 'intent' && /^(?:follow|user)$/.test(parts[1] ?? '');
  return named('https://x.com/', /^@?\w{1,20}$/)(follow ? [url.searchParams.get('screen_name') ?? ''] : parts, url);
};

const facebook: Reader = (parts, url) => {
  const [first = '', second, ...rest] = parts;
  const base = 'https://www.facebook.com/';
  if (first === 'profile.php' || first === 'group.php') {
    const id = url.searchParams.get('id') ?? url.searchParams.get('gid') ?? '';
    return /^\d+$/.test(id)
      ? {url: base + (first === 'group.php' ? `groups/${id}` : `profile.php?id=${id}`), handle: id}
      : null;
  }
  if (/^(?:pages|people|p|groups)$/.test(first)) {
    const [kept, handle] =
      second === 'category' ? [parts.slice(0, 4), parts[3]] : [parts.slice(0, first === 'groups' ? 2 : 3), second];
    if (!handle || handle === 'create' || rest.some(part => /^(?:posts|permalink)$/.test(part))) return null;
    return {url: base + kept.map(encodeURIComponent).join('/'), handle};
  }
  return first.endsWith('.php')
    ? null
    : named(base, /^@?[\p{L}\d._-]{2,}$/u)(first === 'pg' ? parts.slice(1) : parts, url);
};

const linkedin: Reader = ([first = '', handle]) => {
  const kind = /^compan(?:y-beta|ies)$/.test(first) ? 'company' : first;
  if (!handle || !/^(?:company|school|showcase|in|groups)$/.test(kind)) return null;
  return {url: `https://www.linkedin.com/${kind}/${encodeURIComponent(handle)}`, handle};
};

const oldLinkedin: Reader = ([first], url) => {
  const id = url.searchParams.get(first === 'edu' ? 'id' : 'gid');
  if (!id || !/^\d+$/.test(id) || !/^(?:edu|groups|grp)$/.test(first ?? '')) return null;
  return {url: `https://www.linkedin.com/${first === 'edu' ? 'edu/school?id=' : 'groups/'}${id}`, handle: id};
};

const youtube: Reader = (parts, url) => {
  const [first = ''] = parts;
  const [base, shape] = ['https://www.youtube.com/', /^@?[\p{L}\d._-]{2,}$/u];
  if (first === 'subscription_center')
    return named(`${base}user/`, shape)([url.searchParams.get('add_user') ?? ''], url);
  if (/^(?:channel|user|c)$/.test(first)) return named(`${base}${first}/`, shape)(parts.slice(1), url);
  return /_api$/.test(first) ? null : named(first.startsWith('@') ? `${base}@` : base, shape)(parts, url);
};

const wikipedia: Reader = ([first, ...rest], url) => {
  const language = /^(?!www\.)([a-z-]+)\.(?:m\.)?wikipedia/.exec(url.hostname)?.[1];
  const handle = rest.join('/').replaceAll(' ', '_');
  // "Special:Search" is a namespace; "Arts:_A_Trust" is a title.
  if (first !== 'wiki' || !language || !handle || handle === 'Main_Page' || /^[\p{L}_]+:[^_]/u.test(handle))
    return null;
  return {
    url: `https://${language}.wikipedia.org/wiki/${encodeURI(handle).replace(/[?#]/g, encodeURIComponent)}`,
    handle,
  };
};

const under =
  (folder: string, read: Reader): Reader =>
  ([first, ...rest], url) =>
    first === folder ? read(rest, url) : null;

const READERS: [RegExp, SocialPlatform, Reader][] = [
  [/^(?:twitter|x)\.com$/, 'x', x],
  [/^(?:[a-z]{2}-[a-z]{2}\.|business\.)?(?:facebook|fb)\.com$|^fb\.me$/, 'facebook', facebook],
  [/^linkedin\.com$/, 'linkedin', (parts, url) => oldLinkedin(parts, url) ?? linkedin(parts, url)],
  [/^instagram\.com$|^instagr\.am$/, 'instagram', named('https://www.instagram.com/', /^@?(?=.*\w)[\w.]{1,30}$/)],
  [/^youtube\.com$/, 'youtube', youtube],
  [/^bsky\.app$/, 'bluesky', under('profile', named('https://bsky.app/profile/', /^@?[\w-]+[.:][\w.:-]+$/))],
  [/(?:^|\.)wikipedia\.org$/, 'wikipedia', wikipedia],
  [/^tiktok\.com$/, 'tiktok', named('https://www.tiktok.com/@', /^@[\w.]+$/)],
  [/^threads\.(?:net|com)$/, 'threads', named('https://www.threads.com/@', /^@[\w.]+$/)],
  [/^github\.com$/, 'github', named('https://github.com/', /^[\w-]+$/)],
  [/^vimeo\.com$/, 'vimeo', named('https://vimeo.com/', /^[a-z]\w+$/i)],
  [/^flickr\.com$/, 'flickr', under('photos', named('https://www.flickr.com/photos/', /^[\w@-]+$/))],
  [/^pinterest\.[a-z.]+$/, 'pinterest', named('https://www.pinterest.com/', /^\w+$/)],
  [/^t\.me$/, 'telegram', named('https://t.me/', /^\w{4,}$/)],
];

/** The account that a link names, or null for share buttons, posts, videos, searches and the platforms' own pages. */
export function parseProfile(address: string): Profile | null {
  const url = URL.parse(address.trim());
  if (!url || !/^https?:$/.test(url.protocol)) return null;
  const host = url.hostname.replace(/^(?:www|m|mobile|web|[a-z]{2})\.(?=.+\.)/, '');
  const path = /^#!?\//.test(url.hash) && url.pathname === '/' ? url.hash.replace(/^#!?|\?.*/g, '') : url.pathname;
  const parts = path
    .split('/')
    .map(part => decoded(part).trim())
    .filter(Boolean);
  const known = READERS.find(([pattern]) => pattern.test(host));
  if (known) {
    const account = known[2](parts, url);
    return account && {platform: known[1], ...account};
  }
  const user = /^\/@(\w+)\/?$/.exec(path)?.[1];
  if (!user || NOT_MASTODON.test(host)) return null;
  return {platform: 'mastodon', url: `${url.origin}/@${user}`, handle: `${user}@${url.host}`};
}
