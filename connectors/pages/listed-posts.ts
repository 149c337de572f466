import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import {oncePer} from '../../zero-schema/core/remember.ts';
import {looksLikePost, navigationReason} from './article-url.ts';
import {descendants} from './elements.ts';
import {clip, isFurniture, languageOf, type Page, type PageElement, squash, textOf} from './load-page.ts';
import {isOwnSite} from './own-site.ts';
import {ancestors, type PageLink, pageLinks, withoutFragment} from './page-links.ts';
import {readDate} from './read-date.ts';
import {fold, phrases} from './words.ts';

export type ListedPost = {url: string; title: string; publishedAt?: string; excerpt?: string};

const READ_MORE = phrases(`read more, read on, read the, read full, learn more, find out more, continue reading, more,
  weiterlesen, mehr, lire la suite, en savoir plus, lire l'article, leer más, ver más, seguir leyendo, leggi, ler mais,
  saiba mais, lees meer, lees verder, läs mer, læs mere, les mer, lue lisää, czytaj, więcej, číst, více, citește, tovább,
  περισσότερα, devamı, подробнее, читать далее, детальніше, читати далі, llegir més, comment, comments, download,
  details`);
const CARD_TEXT_LIMIT = 2500;
const MOST_LINKS = 1500;

export const isReadMore = (text: string): boolean => fold(text).split(' ').length <= 4 && READ_MORE.test(fold(text));

export const isDocument = (url: string): boolean => /\.(?:pdf|docx?|odt)(?:$|[?#])/i.test(url);

function mayBePost({url, place, element}: PageLink, page: Page): boolean {
  if (place === 'footer' || ancestors(element).some(isFurniture)) return false;
  if (urlKey(url) === urlKey(page.address) || !isOwnSite(url, page.address) || navigationReason(url)) return false;
  const isFile = /\.(?:jpe?g|png|gif|webp|svg|xml|rss|ics|zip)(?:$|\?)/i.test(url);
  return !isFile && !/\b(?:tag|author)\b/.test(element.attribs.rel ?? '');
}

function titleOf(links: PageLink[], card?: PageElement): string {
  const headingIn = (element?: PageElement): string =>
    textOf(descendants(element).find(({name}) => /^h[2-6]$/.test(name)));
  const said = links.flatMap(({text}) => text.split('\n')).filter(line => !isReadMore(line) && !isDateLine(line));
  const headed = links.map(({element, text}) => (isUnderHeading(element) ? text : headingIn(element))).find(Boolean);
  return squash(headed || said.find(line => line.includes(' ')) || headingIn(card) || said[0] || '');
}

const isUnderHeading = (element: PageElement): boolean =>
  ancestors(element)
    .take(3)
    .some(({name}) => /^h[1-6]$/.test(name));
const isProse = (line: string): boolean => line.length > (readDate(line) ? 60 : 30);
const isDateLine = (line: string): boolean => line.length < 26 && readDate(line) !== undefined;

/** Tells a post's own link from the short ones beside it, such as its topic. */
function isHeadline({url, element, text}: PageLink, page: Page): boolean {
  const isChild = urlKey(url).startsWith(`${urlKey(page.address)}/`) && /\w-\w+\/?$/.test(url);
  return looksLikePost(url) || isUnderHeading(element) || text.split(/\s/).length > 3 || isReadMore(text) || isChild;
}

const cardText = oncePer((element: PageElement) => textOf(element));

/** The largest element around a link that holds no other post's link. */
function cardOf(link: PageLink, holders: Map<PageElement, Set<string>>): PageElement {
  let card = link.element;
  for (const above of ancestors(link.element)) {
    const shared = [...(holders.get(above) ?? [])].some(key => key !== urlKey(link.url));
    if (shared || above.name === 'main' || cardText(above).length > CARD_TEXT_LIMIT) break;
    card = above;
    if (above.name === 'article') break;
  }
  return card;
}

/** In a flat list the date is beside the headline rather than around it. */
function neighbours({$}: Page, card: PageElement): string[] {
  const datesLead = (): boolean => {
    const siblings = $(card).parent().children().toArray();
    return (
      siblings.findIndex(each => isDateLine(textOf(each))) <
      siblings.findIndex(each => each.name === card.name && $(each).has('a').length > 0)
    );
  };
  if (!/^(?:h\d|dd|dt)$/.test(card.name)) return [];
  const beside = [$(card).prev(), $(card).next()].map(each => (each.has('a').length ? '' : textOf(each[0])));
  return beside.some(Boolean) && datesLead() ? beside : beside.slice(1);
}

/** The posts that a page lists, on its own site and in page order. */
export const listedPosts = oncePer((page: Page): ListedPost[] => {
  const language = languageOf(page) ?? '';
  const links = pageLinks(page)
    .filter(link => mayBePost(link, page))
    .slice(0, MOST_LINKS);
  const groups = Map.groupBy(links, link => urlKey(link.url));
  const holders = new Map<PageElement, Set<string>>();
  const headlines = links.filter(link => isHeadline(link, page));
  for (const {url, element} of headlines) {
    for (const above of ancestors(element))
      holders.set(above, (holders.get(above) ?? new Set<string>()).add(urlKey(url)));
  }

  const cards = new Map(headlines.map(link => [link, cardOf(link, holders)]));
  const taken = new Set(cards.values());

  return [...groups.values()].flatMap(group => {
    const first = group.find(link => cards.has(link) && link.text) ?? group.find(link => cards.has(link)) ?? group[0];
    if (!first || (!cards.has(first) && ancestors(first.element).some(above => taken.has(above)))) return [];
    const card = cards.get(first) ?? cardOf(first, holders);
    const title = titleOf(group, card);
    const whole = [...cardText(card).split('\n'), ...neighbours(page, card)];
    // A date in the headline is what the post is about, not when it appeared.
    const lines = whole.map(line => line.replace(title, '').trim());
    const publishedAt =
      readDate(descendants(card).find(({attribs}) => 'datetime' in attribs)?.attribs.datetime ?? '') ??
      readDate(lines.filter(line => line.length < 100).join(' '), {language}) ??
      readDate(new URL(first.url).pathname) ??
      readDate(lines.map(line => line.slice(0, 40)).join(' | '), {language});
    const isPost = publishedAt || looksLikePost(first.url) || (card.name === 'article' && title.includes(' '));
    if (!title || !isPost || (!publishedAt && group.every(({place}) => place === 'menu'))) return [];
    const excerpt = whole.find((_, at) => isProse(lines[at] ?? ''));
    return [
      {
        url: withoutFragment(first.url),
        title: clip(title, 200),
        ...(publishedAt && {publishedAt}),
        ...(excerpt && {excerpt: clip(excerpt, 400)}),
      },
    ];
  });
});
