import {attributes} from './elements.ts';
import {type Page, pageTitle, visibleText} from './load-page.ts';
import {challengerIn, PARKING_PHRASES, WALL_HEADINGS, WALL_WORDING} from './wall-signs.ts';
import {fold, phrases} from './words.ts';

/** What stands where a page should be. */
export type Obstacle = 'bot-wall' | 'parked' | 'placeholder' | 'needs-script' | 'empty';

/** Ordinary pages carry these too, so they mean a wall only on a page that has nothing else. */
const GUARD_SCRIPT = /_Incapsula_Resource|awswaf\.com/;
const PARKED = phrases(`${PARKING_PHRASES}, domain parking`);
const PARKING_SERVICE =
  /sedoparking|parkingcrew|bodis\.com|parklogic|hugedomains\.com|afternic\.com|["']\/lander["'?]|adsense\/domains/;
const PLACEHOLDER = phrases(`website coming soon, site coming soon, site is coming soon, under construction,
  account has been suspended, account suspended, website expired, welcome to nginx, default web page, default page,
  down for maintenance, maintenance mode, undergoing maintenance, wartungsarbeiten, hier entsteht, site en construction,
  en construcción, in costruzione, error establishing a database connection`);

function saysWall(page: Page, text: string): boolean {
  const headings = [...pageTitle(page).split(/\s[|–—·•»-]\s/), page.$('h1').text(), text.split('\n')[0] ?? ''].map(
    fold,
  );
  if (headings.some(words => words && !words.replace(WALL_HEADINGS, ''))) return true;
  // "Not a robot" is also printed beside a small site's contact form.
  return [...headings, text.length < 500 ? fold(text) : ''].some(words => WALL_WORDING.test(words));
}

/** Only short pages are judged, since a real page may mention any of these things. */
export function obstacleOf(page: Page): Obstacle | null {
  const {$} = page;
  const links = attributes(page, 'a', 'href').length;
  if (links > 25) return null;
  const text = visibleText(page);
  if (text.length > 1500) return null;
  const words = fold(`${pageTitle(page)} ${text}`);
  const markup = text.length < 400 ? page.markup() : '';
  if (saysWall(page, text) || (links < 3 && (challengerIn(markup) || GUARD_SCRIPT.test(markup)))) return 'bot-wall';
  if (PARKED.test(words) || PARKING_SERVICE.test(`${page.address} ${markup}`)) return 'parked';
  if (links < 4 && PLACEHOLDER.test(words)) return 'placeholder';
  if (links > 1) return null;
  const runsScript = $('script').not('[type*=json]').length > 0;
  if (runsScript && text.length < 200) return 'needs-script';
  return text === '' && links === 0 ? 'empty' : null;
}
