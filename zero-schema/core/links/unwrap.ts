/** Reads the address that a wrapper holds. */
type Opener = (url: URL) => string | null | undefined;

const parameter =
  (...names: string[]): Opener =>
  ({searchParams}) =>
    names.map(name => searchParams.get(name)).find(Boolean);

const fromBase64Url = (text: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), c => c.charCodeAt(0)));

const RUN_LENGTHS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** Proofpoint's third form puts "*" for a character, or "**" and a length for several, and lists them at the end. */
const proofpointV3: Opener = ({href}) => {
  const [, address, listed = ''] = /\/v3\/__(.+?)__;([\w-]*)/.exec(href) ?? [];
  const characters = [...fromBase64Url(listed)];
  return address?.replace(/\*(?:\*([\w-]))?/g, (_, run?: string) =>
    characters.splice(0, run ? RUN_LENGTHS.indexOf(run) + 2 : 1).join(''),
  );
};

const proofpointV2: Opener = ({searchParams}) =>
  decodeURIComponent((searchParams.get('u') ?? '').replaceAll('-', '%').replaceAll('_', '/'));

/** By host and path. Only known wrappers are listed: any site's "?url=" may be part of a page's own address. */
const WRAPPERS: readonly (readonly [RegExp, Opener])[] = [
  [/^[\w.-]*safelinks\.protection\.(?:outlook\.com|office365\.us)\//, parameter('url')],
  [/^statics\.teams\.cdn\.office\.net\/evergreen-assets\/safelinks\//, parameter('url')],
  [/^urldefense\.(?:proofpoint\.)?(?:com|us)\/v1\//, parameter('u')],
  [/^urldefense\.(?:proofpoint\.)?(?:com|us)\/v2\//, proofpointV2],
  [/^urldefense\.(?:proofpoint\.)?(?:com|us)\/v3\//, proofpointV3],
  [/^linkprotect\.cudasvc\.com\/url$/, parameter('a')],
  [/^[\w.-]+\.trendmicro\.com\/wis\/clicktime\//, parameter('url')],
  [/^[\w.-]+\.awstrack\.me\/L0\//, ({pathname}) => decodeURIComponent(pathname.split('/')[2] ?? '')],
  [/^(?:www\.|news\.)?google\.(?:com?\.)?[a-z]{2,3}\/(?:news\/)?url$/, parameter('url', 'q')],
  [/^(?:www\.)?bing\.com\/news\/apiclick\.aspx$/, parameter('url')],
  [/^(?:www\.)?bing\.com\/ck\/a$/, ({searchParams}) => fromBase64Url(searchParams.get('u')?.slice(2) ?? '')],
  [/^(?:html\.)?duckduckgo\.com\/l\/$/, parameter('uddg')],
  [/^(?:lm?|m|www)\.(?:facebook|messenger)\.com\/l\.php$/, parameter('u')],
  [/^l\.(?:instagram\.com|threads\.(?:net|com))\/$/, parameter('u')],
  [/^(?:www\.)?linkedin\.com\/(?:redir\/redirect|safety\/go)\/?$/, parameter('url')],
  [/^(?:www\.|m\.)?youtube\.com\/redirect$/, parameter('q')],
  [/^(?:out\.reddit\.com\/|slack-redir\.net\/link$)/, parameter('url')],
  [/^t\.umblr\.com\/redirect$/, parameter('z')],
  [/^href\.li\/$/, ({search, hash}) => search.slice(1) + hash],
];

function openOnce(address: string): string | undefined {
  const url = URL.parse(address);
  const open = url && WRAPPERS.find(([place]) => place.test(url.hostname + url.pathname))?.[1];
  try {
    const inner = open?.(url as URL) ?? '';
    return /^https?:\/\//i.test(inner) && URL.canParse(inner) ? inner : undefined;
  } catch {
    // A wrapper that was cut short no longer decodes, and stays as it is.
    return undefined;
  }
}

/** The address inside the wrappers that mail scanners, search engines and social sites put round a link. */
export function unwrapLink(address: string): string {
  const inner = openOnce(address);
  return inner === undefined ? address : unwrapLink(inner);
}
