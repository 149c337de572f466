import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {Interpretation} from '../../connector.ts';
import {clip, mainText, type Page, pageTitle, visibleText} from '../../pages/load-page.ts';
import {compact, distinctiveWords, nameFit, siteLabel} from '../../pages/name-fit.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {fold} from '../../pages/words.ts';
import {PREVIEW_LENGTH} from './confirm-index.ts';

/** How strongly a page says that it is this organisation's, and the words for it. */
function nameOnPage(page: Page, name: string): [score: number, finding: string, isInTitle?: true] | null {
  const {$} = page;
  const labels = [
    $('meta[property="og:site_name"]').attr('content'),
    $('header img[alt], img[class*=logo]').attr('alt'),
  ];
  const heading = ` ${fold([pageTitle(page), $('h1').first().text(), ...labels].join(' '))} `;
  const text = ` ${fold(visibleText(page))} `;
  const whole = fold(name).replace(/^the /, '');
  const words = distinctiveWords(name);
  const holdsWords = (within: string): boolean => words.length > 0 && words.every(word => within.includes(` ${word} `));
  if (!whole) return null;
  if (heading.includes(` ${whole} `) || (whole.length > 8 && compact(heading).includes(compact(whole))))
    return [86, 'Its name is in the page’s title', true];
  if (text.includes(` ${whole} `)) return [68, 'Its name is on the page'];
  if (holdsWords(heading)) return [64, 'Most of its name is in the page’s title', true];
  return holdsWords(text) ? [42, 'The words of its name are on the page'] : null;
}

export const isNamedInTitle = (page: Page, name: string): boolean => nameOnPage(page, name)?.[2] ?? false;

export function confirmWebsite(page: Page, asked: string, name: string): Interpretation {
  const named = nameOnPage(page, name);
  const fits = nameFit(siteLabel(page.address), {name, website: ''}) >= 0.7;
  const moved = !isOwnSite(page.address, asked);
  const answers = `${shortUrl(asked)} ${moved ? `has moved to ${shortUrl(page.address)}` : 'answers'}`;
  if (!named && !fits)
    return {outcome: 'not_found', reason: `${answers}, but the page does not name the organisation.`, items: []};
  const [score, finding] = named ?? [30, 'Its name is not on the page'];
  const item = {
    url: page.address,
    title: pageTitle(page) || shortUrl(page.address),
    excerpt: clip(mainText(page), PREVIEW_LENGTH),
    confidence: score + (fits ? 12 : 0),
    reasons: [
      finding,
      ...(fits ? ['the address fits the name'] : []),
      ...(moved ? [`moved from ${shortUrl(asked)}`] : []),
    ],
    details: {verified: true, ...(moved && {movedFrom: asked})},
  };
  return {outcome: 'found', reason: `${answers}.`, items: [item]};
}
