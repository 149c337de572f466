import {oncePerText} from '../../zero-schema/core/remember.ts';
import {isSectionName, matchSection} from './section-words.ts';
import {fold, pathSegments} from './words.ts';

const PAGE = /^(?:page|paged|seite|pagina|página|side|sida|sivu|strona|strana|oldal|sayfa)$/;
const PAGE_PARAMETER = /(?:^|[_[-])(?:page|paged|pg|seite|pagina|offset|start|currentpage|pagenumber)\]?$/i;
const POST_PARAMETER = /^(?:p|id|\w+_?id|article|post|story|item|.*\[(?:news|tt_news)\])$/i;
const TAG = /^(?:tags?|tagged|label|schlagwort|etiquetas?|etiquette|mot-cle|keywords?|stitek|cimke)$/;
const AUTHOR = /^(?:authors?|autor(?:en|es|e)?|auteurs?|people|staff|team|profile)$/;
const CATEGORY =
  /^(?:categor(?:y|ies|ie|ia|ias|ía)|kategori[ae]?|rubri(?:k|que|ka)|topics?|thema|themen|temas?|section)$/;
const UTILITY =
  /^(?:about(?:-us)?|contact(?:-us|o)?|kontakt|impressum|imprint|datenschutz\w*|privacy(?:-policy|-notice)?|cookies?(?:-policy)?|terms(?:-of-use|-of-service|-and-conditions)?|mentions-legales|legal|accessibility|search|suche|log-?in|sign-?(?:in|up)|wp-login|register|donate|subscribe|newsletter|sitemap|careers|jobs|faqs?|cart|feed|rss|atom|archives?|archiv)$/;
const LANGUAGE = /^[a-z]{2}(?:[-_][a-z]{2})?$/;

/** Why an address is a way around a site and not an article, or null when it may be an article. */
export const navigationReason = oncePerText((address: string): string | null => {
  const url = URL.parse(address);
  if (!url) return 'not a web address';
  const parts = pathSegments(url).map(part => part.toLowerCase());
  const [last = '', before = ''] = parts.toReversed();
  // A whole headline after "/topics/" is an article filed there.
  const folder = last.split('-').length < 5 ? before : '';
  const names = [...url.searchParams.keys()];
  const has = (pattern: RegExp): boolean => names.some(name => pattern.test(name));

  if ((PAGE.test(before) && /^\d+$/.test(last)) || /^(?:page|seite|pagina)[-_:]?\d+$/.test(last)) return 'pagination';
  const numbersPage = names.some(name => PAGE_PARAMETER.test(name) && /^\d+$/.test(url.searchParams.get(name) ?? ''));
  if (numbersPage && last.split('-').length < 4) return 'pagination';
  if (TAG.test(folder) || TAG.test(last) || has(TAG)) return 'a tag page';
  if (AUTHOR.test(folder) || AUTHOR.test(last) || has(AUTHOR)) return 'an author page';
  if (CATEGORY.test(folder) || CATEGORY.test(last) || (has(/^(?:cat|category|category_?id)$/i) && !has(/^(?:p|id)$/)))
    return 'a category page';
  if (has(/^(?:s|q|search)$/) && last.split('-').length < 3) return 'a search page';
  if (
    has(POST_PARAMETER) ||
    [...url.searchParams].some(([name, value]) => !name.startsWith('utm_') && value.split('-').length > 2)
  )
    return null;
  if (/(?:^|\/)(?:19|20)\d\d(?:[/-](?:0?[1-9]|1[0-2])(?:\/[0-3]?\d)?)?$/.test(parts.join('/')) || has(/^(?:m|year)$/))
    return 'a date archive';
  if (parts.length === 0 || (parts.length === 1 && LANGUAGE.test(last))) return 'a homepage';
  if (UTILITY.test(last) || isSectionName(last)) return 'a section page';
  return null;
});

/** True for the address of one post: a date with more after it, a long slug, or a number under a section. */
export const looksLikePost = oncePerText((address: string): boolean => {
  const url = URL.parse(address);
  if (!url || navigationReason(address)) return false;
  const parts = pathSegments(url);
  const words = fold(parts.at(-1) ?? '').split(' ');
  if (/(?:^|\/)(?:19|20)\d\d[/-]\d\d?[/-]./.test(parts.join('/')) || words.length >= 5) return true;
  if (/[?&](?:p|(?:news|article|post|story)_?id)=\d/i.test(url.search)) return true;
  const underSection = parts.slice(0, -1).some(part => matchSection(part)) || /^(?:news|blog)\./.test(url.hostname);
  return underSection && (words.length >= 3 || words.some(word => /^\d{2,}$/.test(word)));
});
