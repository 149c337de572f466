export type HostPage = {status: number; type: string; body: string};

const NAME = '{{name}}';
const DAY_MS = 86_400_000;
const TOPICS = ['Rivers', 'Woodland', 'Wetlands', 'Meadows', 'Coasts', 'Orchards', 'Hedgerows', 'Ponds'];
const MENUS = {
  'About us': ['Our history', 'Trustees', 'Our team', 'Strategy', 'Partners', 'Jobs'],
  'What we do': TOPICS,
  'Get involved': ['Volunteer', 'Donate', 'Membership', 'Fundraise', 'Leave a legacy', 'Schools'],
  Visit: ['Reserves', 'Walks', 'Events', 'Cafe', 'Access', 'Groups'],
};
const SMALL_PRINT = ['Contact', 'Privacy', 'Cookies', 'Terms', 'Accessibility', 'Safeguarding', 'Complaints'];
const STAFF = [
  ['Ada Example', 'Chief Executive'],
  ['Ben Sample', 'Head of Conservation'],
  ['Cleo Specimen', 'Finance Manager'],
];
const PROFILES = ['www.facebook.com/', 'www.instagram.com/', 'www.linkedin.com/company/', 'www.youtube.com/@'];

const slug = (words: string): string => words.toLowerCase().replaceAll(' ', '-');
const each = <Item>(items: readonly Item[], write: (item: Item, at: number) => string): string =>
  items.map(write).join('\n');
const times = (count: number, write: (at: number) => string): string => each([...Array(count).keys()], write);

const entry = (words: string, folder = '', inner = ''): string =>
  `<li class="menu-item menu-item-type-page"><a class="menu-link" href="${folder}/${slug(words)}/">` +
  `<span class="menu-text">${words}</span></a>${inner}</li>`;
const submenu = (title: string, entries: string[]): string =>
  `<ul class="sub-menu">${each(entries, words => entry(words, `/${slug(title)}`))}</ul>`;
const picture = (name: string): string =>
  `<figure class="media"><div class="ratio"><img src="/uploads/${name}.jpg" alt="" width="800" height="600" ` +
  `loading="lazy" srcset="/uploads/${name}-400.jpg 400w, /uploads/${name}-800.jpg 800w"></div></figure>`;
const prose = (topic: string): string =>
  `Our volunteers look after ${topic.toLowerCase()} across the county, working with farmers, schools and parish ` +
  'councils so that wildlife has room to recover and everybody has somewhere green within a short walk of home.';

function post(at: number): string {
  const topic = TOPICS[at % TOPICS.length] ?? '';
  const title = `${topic} survey finds ${at + 12} more species than last year`;
  const date = new Date(Date.now() - (at * 9 + 2) * DAY_MS);
  const written = date.toLocaleDateString('en-GB', {dateStyle: 'long'});
  return `<article class="card post">${picture(`post-${at}`)}<div class="card-body">
    <h3 class="card-title"><a href="/news/${slug(title)}/">${title}</a></h3>
    <div class="meta"><time datetime="${date.toISOString()}">${written}</time> <span class="topic">${topic}</span></div>
    <p>${prose(topic)}</p><a class="button" href="/news/${slug(title)}/"><span>Read more</span></a></div></article>`;
}

const feature = (topic: string): string =>
  `<section class="block"><div class="container"><div class="row"><div class="column">${picture(slug(topic))}</div>
    <div class="column"><div class="inner"><h2>${topic}</h2><p>${prose(topic)}</p><p><strong>Why it matters.</strong>
    ${prose(topic)}</p><ul>${times(4, at => `<li><i class="tick"></i><span>${at + 3} sites in our care</span></li>`)}</ul>
    <a class="button" href="/what-we-do/${slug(topic)}/"><span>Explore ${topic}</span></a></div></div></div></div></section>`;

const layout = (title: string, main: string): string => `<!doctype html><html lang="en-GB"><head>
  <meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
  <meta name="description" content="${NAME} looks after rivers, woods and meadows across the county, with farmers and schools.">
  <title>${title} | ${NAME}</title><meta property="og:site_name" content="${NAME}">
  <link rel="alternate" type="application/rss+xml" href="/news/feed/">
  ${times(10, at => `<link rel="stylesheet" href="/theme/part-${at}.css?ver=6.4" media="all">`)}
  <style>${times(205, at => `.block-${at} .inner{margin:0 auto;padding:${at}px 2rem;color:var(--ink-${at})}`)}</style>
  </head><body class="page"><header class="site-header"><div class="container"><a class="logo" href="/">${NAME}</a>
  <nav aria-label="Main"><ul class="menu">
  ${each(Object.entries(MENUS), ([words, entries]) => entry(words, '', submenu(words, entries)))}${entry('News')}
  </ul></nav></div></header><main id="content">${main}</main><footer class="site-footer"><div class="container">
  ${each(Object.entries(MENUS).slice(0, 3), ([words, entries]) => `<div><h4>${words}</h4>${submenu(words, entries)}</div>`)}
  <ul>${each([...SMALL_PRINT, 'News'], words => entry(words))}</ul>
  <ul>${each(PROFILES, start => `<li><a href="https://${start}trust"><i class="icon"></i></a></li>`)}</ul>
  <p>© ${NAME}, a registered charity.</p></div></footer>
  ${times(10, at => `<script src="/theme/part-${at}.js?ver=6.4" defer></script>`)}
  <script>${times(170, at => `window.settings${at} = {"enabled": true, "delay": ${at}, "selector": ".block-${at}"};`)}</script>
  </body></html>`;

/** The home page is as heavy as the median of real ones: about 50 KB, 80 links and 500 elements. */
const PAGES: Record<string, string> = {
  '/': layout('Home', `<h1>${NAME}</h1>${each(TOPICS, feature)}<section><h2>Latest</h2>${times(3, post)}</section>`),
  '/news/': layout('News', `<h1>News</h1><div class="cards">${times(12, post)}</div><a href="/news/page/2/">Older</a>`),
  '/contact/': layout(
    'Contact',
    `<h1>Contact us</h1><p>${prose('Rivers')}</p><address>${NAME}<br>4 Quay Street<br>Bath BA1 1AA</address>
    <p>Phone: <a href="tel:+441225460123">01225 460123</a></p><p>E-mail: <a href="mailto:info@county-wildlife-trust.org">info@county-wildlife-trust.org</a></p>
    <p>Registered charity number 1100000.</p>`,
  ),
  '/about-us/': layout(
    'About us',
    `<h1>About us</h1><p>${NAME} was founded in 1962.</p>${each(TOPICS.slice(0, 3), feature)}`,
  ),
  '/about-us/our-team/': layout(
    'Our team',
    `<h1>Our team</h1>${each(STAFF, ([name, title]) => `<div class="person"><h3>${name}</h3><p>${title}</p></div>`)}`,
  ),
};
const MISSING = layout('Page not found', '<h1>Page not found</h1><p>Try the menu, or go back to the home page.</p>');

export function hostPage(name: string, path: string): HostPage {
  if (path === '/robots.txt') return {status: 200, type: 'text/plain', body: 'User-agent: *\nDisallow: /admin/\n'};
  const page = PAGES[path];
  return {status: page ? 200 : 404, type: 'text/html', body: (page ?? MISSING).replaceAll(NAME, name)};
}
