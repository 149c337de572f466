import {oncePer} from '../../../zero-schema/core/remember.ts';
import {attributes} from '../../pages/elements.ts';
import {type Page, pageTitle} from '../../pages/load-page.ts';
import {compact, distinctiveWords, nameFit, siteLabel} from '../../pages/name-fit.ts';
import {fold} from '../../pages/words.ts';

const known = oncePer((_page: Page) => new Map<string, string[]>());

/** What the organisation is called, folded: by the list, by its site, and by its domain. */
function ownNames(page: Page, name: string): string[] {
  const stated = attributes(page, 'meta', 'content', ({property}) => property === 'og:site_name');
  const titles = pageTitle(page)
    .split(/\s[|–—·•»:-]+\s/)
    .filter(part => part.length < 60 && nameFit(part, {name, website: page.address}) >= 0.8);
  const words = distinctiveWords(name);
  return [name, ...stated, ...titles, words.length > 1 ? words.join(' ') : '', siteLabel(page.address)]
    .map(each => fold(each).replace(/^the /, ''))
    .filter(each => each.length > 2);
}

/** Whether a folded text names the organisation whose page this is. */
export function namesOwner(page: Page, name: string, folded: string): boolean {
  const names = known(page).get(name) ?? ownNames(page, name);
  known(page).set(name, names);
  const [spaced, joined] = [` ${folded} `, folded.replaceAll(' ', '')];
  return names.some(each => spaced.includes(` ${each} `) || (each.length > 8 && joined.includes(compact(each))));
}
