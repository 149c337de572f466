import {footerDetails} from './detail-pages.ts';
import {FEEDS} from './feeds.ts';
import {escapeHtml, jsonLd, link, meta, type Page, page, time} from './html.ts';
import {LANGUAGES} from './languages.ts';
import type {Layout, Organisation, Post} from './organisations.ts';
import {homeUrl, newsUrl} from './posts.ts';
import {profilesOf} from './profiles.ts';
import {capitalise, longDate, slug} from './text.ts';

type Parts = {brand: string; menu: string[]; main: string; footer: string};
type Design = {frame(parts: Parts): string; entry(post: Post, language: string): string};

const pathOf = (post: Post): string => post.url.replace(/^https:\/\/[^/]+/, '');

const DESIGNS: Record<Layout, Design> = {
  classic: {
    frame: ({brand, menu, main, footer}) =>
      `<header>${brand}<nav><ul>${menu.map(item => `<li>${item}</li>`).join('')}</ul></nav></header>
<main>${main}</main>
<footer>${footer}</footer>`,
    entry: (post, language) =>
      `<article><h3>${link(pathOf(post), post.title)}</h3>${time(post.daysAgo, language)}<p>${escapeHtml(post.summary)}</p></article>`,
  },
  cards: {
    frame: ({brand, menu, main, footer}) =>
      `<div class="site-header">${brand}<div class="main-menu" role="navigation">${menu.join(' ')}</div></div>
<div class="content" role="main">${main}</div>
<div class="site-footer">${footer}</div>`,
    entry: (post, language) =>
      `<div class="card"><a href="${escapeHtml(post.url)}"><h3 class="card-title">${escapeHtml(post.title)}</h3></a>
<span class="card-date">${longDate(post.daysAgo, language)}</span> <div class="card-text">${escapeHtml(post.summary)}</div></div>`,
  },
  plain: {
    frame: ({brand, menu, main, footer}) =>
      `<div id="top">${brand}</div><table><tr><td id="menu">${menu.join('<br>')}</td>
<td id="content">${main}</td></tr></table><hr>
<div id="footer">${footer}</div>`,
    entry: (post, language) => `<p>${longDate(post.daysAgo, language)} – ${link(pathOf(post), post.title)}</p>`,
  },
};

export const postList = (org: Organisation, posts: Post[]): string =>
  `<div class="list">${posts.map(post => DESIGNS[org.layout].entry(post, org.language)).join('\n')}</div>`;

/** Links to social platforms that are not the organisation's profiles. */
function shareButtons(address: string): string {
  const shared = encodeURIComponent(address);
  return `<div class="share">${[
    link(`https://www.facebook.com/sharer/sharer.php?u=${shared}`, 'Share on Facebook'),
    link(`https://twitter.com/intent/tweet?url=${shared}`, 'Share on X'),
    link(`https://www.linkedin.com/shareArticle?url=${shared}`, 'Share on LinkedIn'),
  ].join(' ')}</div>`;
}

function headOf(org: Organisation): string {
  const feed = org.feed && FEEDS[org.feed];
  const address = {'@type': 'PostalAddress', addressLocality: org.city, addressCountry: org.country};
  const identity = {'@type': 'NGO', name: org.name, url: homeUrl(org), address, sameAs: Object.values(profilesOf(org))};
  return [
    meta('og:site_name', org.name),
    feed && `<link rel="alternate" type="${feed.type}" title="${escapeHtml(org.name)}" href="${feed.path}">`,
    org.feed === 'wordpress' && `<link rel="https://api.w.org/" href="${homeUrl(org)}wp-json/">`,
    org.profilesIn === 'json-ld' && jsonLd(identity),
  ]
    .filter(Boolean)
    .join('\n');
}

/** A page in the organisation's own design, with its menu and footer. */
export function sitePage(org: Organisation, content: Page): Response {
  const words = LANGUAGES[org.language];
  const pages = words.pages.map(label => link(`/${slug(label)}/`, label));
  const news = (via: Organisation['via']): string[] =>
    newsUrl(org) && org.via === via ? [link(org.newsPath, org.newsLabel)] : [];
  const isTrap = org.quirk === 'dead-menu-link' || org.quirk === 'soft-404';
  const profiles = Object.entries(org.profilesIn === 'footer' ? profilesOf(org) : {}).map(([platform, url]) =>
    link(url, capitalise(platform), 'rel="me"'),
  );
  const body = DESIGNS[org.layout].frame({
    brand: link('/', org.name, 'class="logo"'),
    menu: [
      link('/', words.home),
      ...pages.slice(0, 2),
      ...(isTrap ? [link('/news', 'News')] : []),
      ...news('menu'),
      ...pages.slice(2, 4),
    ],
    main: content.body + shareButtons(homeUrl(org)),
    footer: `<p>${[...news('footer'), ...pages.slice(3)].join(' · ')}</p><p class="social">${profiles.join(' ')}</p>
<p>© ${escapeHtml(org.name)}, ${org.city}</p>${footerDetails(org)}`,
  });
  return page({...content, body, language: org.language, head: headOf(org) + (content.head ?? '')});
}
