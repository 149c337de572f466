import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import {detailPages, guidelinesResponse} from './detail-pages.ts';
import {feedUrl, siteFeed, wordpressPosts} from './feeds.ts';
import {articleMeta, errorPage, escapeHtml, link, meta, prose, respond, time} from './html.ts';
import {LANGUAGES} from './languages.ts';
import type {Organisation, Post} from './organisations.ts';
import {homeUrl, introOf, newsUrl, postsOf, tokensOf, underNews} from './posts.ts';
import {postList, sitePage} from './site-layout.ts';
import {dateOf, fill, slug} from './text.ts';

const POSTS_A_PAGE = 5;

const aboutText = (org: Organisation): string[] => [
  introOf(org),
  ...LANGUAGES[org.language].paragraphs.map(paragraph => fill(paragraph, tokensOf(org))),
];

function homePage(org: Organisation): Response {
  const latest =
    org.via === 'heading'
      ? `<section><h2>${escapeHtml(org.newsLabel)}</h2>${postList(org, postsOf(org).slice(0, 3))}
${link(org.newsPath, LANGUAGES[org.language].more)}</section>`
      : '';
  const body = `<h1>${escapeHtml(org.name)}</h1>${prose(aboutText(org).slice(0, 3))}${latest}`;
  return sitePage(org, {title: org.name, head: meta('description', introOf(org)), body});
}

function listPage(org: Organisation, heading: string, posts: Post[]): Response {
  const around = [
    link(underNews(org, 'page/2'), LANGUAGES[org.language].older, 'rel="next"'),
    link(underNews(org, `tag/${org.topic}`), org.topic, 'rel="tag"'),
    link(underNews(org, 'author/team'), 'Team', 'rel="author"'),
  ];
  const body = `<h1>${escapeHtml(heading)}</h1>${postList(org, posts)}<div class="pagination">${around.join(' ')}</div>`;
  return sitePage(org, {title: `${heading} | ${org.name}`, body});
}

function postPage(org: Organisation, post: Post): Response {
  return sitePage(org, {
    title: `${post.title} | ${org.name}`,
    head: articleMeta(post.title, post.summary, post.daysAgo),
    body: `<article><h1>${escapeHtml(post.title)}</h1>${time(post.daysAgo, org.language)}${prose(post.paragraphs)}</article>`,
  });
}

/** Every page of a site by its address. */
function pagesOf(org: Organisation): Map<string, () => Response> {
  const pages = new Map([[homeUrl(org), () => homePage(org)]]);
  const plain = LANGUAGES[org.language].pages.map(label => ({label, body: prose(aboutText(org))}));
  for (const {label, body: content} of [...plain, ...detailPages(org, aboutText(org))]) {
    const body = `<h1>${label}</h1>${content}`;
    pages.set(`${homeUrl(org)}${slug(label)}/`, () => sitePage(org, {title: `${label} | ${org.name}`, body}));
  }
  const news = newsUrl(org);
  if (!news) return pages;
  const posts = postsOf(org);
  pages.set(news, () => listPage(org, org.newsLabel, posts.slice(0, POSTS_A_PAGE)));
  pages.set(underNews(org, 'page/2'), () => listPage(org, `${org.newsLabel} (2)`, posts.slice(POSTS_A_PAGE)));
  pages.set(underNews(org, `tag/${org.topic}`), () => listPage(org, `Tag: ${org.topic}`, posts.slice(1, 4)));
  pages.set(underNews(org, 'author/team'), () => listPage(org, 'Team', posts.slice(0, 3)));
  for (const post of posts) pages.set(post.url, () => postPage(org, post));
  return pages;
}

function sitemap(org: Organisation): Response {
  const dates = new Map(postsOf(org).map(post => [post.url, dateOf(post.daysAgo).toISOString()]));
  const entries = [...pagesOf(org).keys()].map(
    url => `<url><loc>${escapeHtml(url)}</loc>${dates.has(url) ? `<lastmod>${dates.get(url)}</lastmod>` : ''}</url>`,
  );
  const xml = `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('\n')}\n</urlset>`;
  return respond(xml, 'application/xml');
}

export function siteResponse(org: Organisation, url: URL): Response {
  if (org.quirk === 'forbidden')
    return errorPage(403, '403 Forbidden', 'Automated access to this site is not allowed.');
  if (url.pathname === '/robots.txt') {
    const closed = org.quirk === 'robots' ? '/' : '/admin/';
    return respond(`User-agent: *\nDisallow: ${closed}\n\nSitemap: ${homeUrl(org)}sitemap.xml\n`, 'text/plain');
  }
  if (url.pathname === '/sitemap.xml') return sitemap(org);
  const guidelines = guidelinesResponse(org, url);
  if (guidelines) return guidelines;
  const wanted = urlKey(url.href);
  if (org.feed && wanted === urlKey(feedUrl(org) ?? '')) return siteFeed(org, org.feed);
  const route = url.searchParams.get('rest_route') ?? url.pathname.replace(/^\/wp-json/, '');
  if (org.feed === 'wordpress' && /^\/wp\/v2\/posts\/?$/.test(route)) return wordpressPosts(org, url.searchParams);

  const found = [...pagesOf(org)].find(([address]) => urlKey(address) === wanted);
  if (found) return found[1]();
  const {missing} = LANGUAGES[org.language];
  const status = org.quirk === 'soft-404' ? 200 : 404;
  return sitePage(org, {status, title: `${missing} | ${org.name}`, body: `<h1>${missing}</h1>`});
}
