import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import {errorPage, jsonLd, link, notFound, page, prose, redirect, respond} from './html.ts';
import {onePagePdf} from './pdf.ts';
import {articleContent, publisherPage} from './publisher-site.ts';
import {PARAGRAPHS} from './story-templates.ts';
import {fill} from './text.ts';

export type SourcePage = {
  url: string;
  /** The title under which a source list would cite it. */
  title: string;
  /** The verdict that a check should reach. */
  verdict: 'verified-accessible' | 'verified-gated' | 'thin' | 'title-swapped' | 'dead' | 'unchecked';
};

const REVIEW = {name: 'Groundwork Policy Review', host: 'groundworkreview.example'};
const cited = (address: string, title: string, verdict: SourcePage['verdict']): SourcePage => ({
  url: address.startsWith('/') ? `https://${REVIEW.host}${address}` : `https://${address}`,
  title,
  verdict,
});

// biome-ignore format: a table
export const SOURCE_PAGES = {
  accessible: cited('/articles/small-grants-long-horizons', 'Small grants, long horizons', 'verified-accessible'),
  pdf: cited('/reports/night-shelter-evaluation.pdf', 'An evaluation of the night shelter', 'verified-accessible'),
  paywalled: cited('/articles/who-pays-for-overheads', 'Who pays for overheads?', 'verified-gated'),
  swapped: cited('/articles/2041', 'Endowment returns and payout rates since 2010', 'title-swapped'),
  appShell: cited('grantatlas.example/explore/regions', 'Grant Atlas: giving by region', 'thin'),
  missing: cited('/articles/the-overlooked-middle', 'The overlooked middle', 'dead'),
  gone: cited('/articles/what-volunteers-cost', 'What volunteers really cost', 'dead'),
  redirectsHome: cited('/archive/trust-based-funding', 'Trust-based funding after five years', 'dead'),
  parked: cited('givingfigures.example/reports/donor-trends', 'Donor trends', 'dead'),
  botWall: cited('sectorledger.example/data/reserves', 'Charity reserves in figures', 'unchecked'),
  throttled: cited('/data/volunteer-hours', 'Volunteer hours by region', 'unchecked'),
  serverError: cited('/data/grant-sizes', 'Grant sizes over time', 'unchecked'),
};

const TOKENS = {name: 'Averlock Foundation', city: 'Leeds', country: 'Britain', place: 'Ropewalk', count: '340'};
const TEXT = PARAGRAPHS.map(text =>
  fill(text, {...TOKENS, topic: 'housing', project: 'night shelter', people: 'older tenants'}),
);

export const reviewArticle = (title: string, paragraphs = TEXT): Response =>
  publisherPage(REVIEW, articleContent({title, summary: paragraphs[0] ?? '', daysAgo: 45, paragraphs}));

function paywalled(title: string): Response {
  const teaser = articleContent({title, summary: TEXT[0] ?? '', daysAgo: 20, paragraphs: TEXT.slice(0, 1)});
  return publisherPage(REVIEW, {
    title,
    head: teaser.head + jsonLd({'@type': 'NewsArticle', headline: title, isAccessibleForFree: false}),
    body: `${teaser.body}<div class="paywall"><h2>Subscribe to continue reading</h2>
<p>This article is for subscribers only. Already a subscriber? ${link('/sign-in', 'Sign in')}</p></div>`,
  });
}

const ANSWERS: Record<keyof typeof SOURCE_PAGES, (title: string) => Response> = {
  accessible: reviewArticle,
  pdf: title => new Response(onePagePdf(title, TEXT), {headers: {'content-type': 'application/pdf'}}),
  paywalled,
  swapped: () => reviewArticle('The last bus home from the night shelter'),
  appShell: () =>
    page({
      title: 'Grant Atlas',
      body: '<noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div><script src="/app.js"></script>',
    }),
  missing: notFound,
  gone: () => errorPage(410, '410 Gone', 'This article has been withdrawn.'),
  redirectsHome: () => redirect('/'),
  parked: () =>
    errorPage(
      200,
      'givingfigures.example is for sale',
      'This domain is parked. Buy this domain today, or make an offer.',
    ),
  botWall: () =>
    errorPage(403, 'Just a moment...', 'Checking your browser. Enable JavaScript and cookies to continue.'),
  throttled: () => respond('Too Many Requests', 'text/plain', 429, {'retry-after': '5'}),
  serverError: () => errorPage(500, '500 Internal Server Error'),
};

const PAGES = Object.entries(SOURCE_PAGES).map(([name, {url, title}]) => ({
  url: new URL(url),
  answer: () => ANSWERS[name as keyof typeof ANSWERS](title),
}));

function reviewResponse(url: URL): Response {
  if (url.pathname !== '/')
    return PAGES.find(each => urlKey(each.url.href) === urlKey(url.href))?.answer() ?? notFound();
  const links = [SOURCE_PAGES.accessible, SOURCE_PAGES.paywalled, SOURCE_PAGES.pdf].map(
    each => `<li>${link(each.url, each.title)}</li>`,
  );
  const about = prose(['Reporting and research on how charities are funded and run.']);
  return publisherPage(REVIEW, {title: REVIEW.name, body: `<h1>${REVIEW.name}</h1>${about}<ul>${links.join('')}</ul>`});
}

/** An app shell, a parked domain and a bot wall answer alike at every address, as real ones do. */
export const SOURCE_HOSTS = PAGES.map(({url, answer}): [string, (url: URL) => Response] => [
  url.host,
  url.host === REVIEW.host ? reviewResponse : answer,
]);
