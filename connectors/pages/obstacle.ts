import {attributes} from './elements.ts';
import {type Page, pageTitle, visibleText} from './load-page.ts';
import {botWallReason} from './verdicts/bot-wall.ts';
import {parkedReason} from './verdicts/dead.ts';
import {signsOf} from './verdicts/evidence.ts';
import {fold, phrases} from './words.ts';

/** What stands where a page should be. */
export type Obstacle = 'bot-wall' | 'parked' | 'placeholder' | 'needs-script' | 'empty';

const PLACEHOLDER = phrases(`website coming soon, site coming soon, site is coming soon, under construction,
  account has been suspended, account suspended, website expired, welcome to nginx, default web page, default page,
  down for maintenance, maintenance mode, undergoing maintenance, wartungsarbeiten, hier entsteht, site en construction,
  en construcción, in costruzione, error establishing a database connection`);

/** The verdict's own rules, without working out the article. Only short pages are judged, since a real one may mention any of these things. */
export function obstacleOf(page: Page): Obstacle | null {
  const {$} = page;
  const links = attributes(page, 'a', 'href').length;
  if (links > 25) return null;
  const text = visibleText(page);
  if (text.length > 1500) return null;
  const signs = signsOf(page);
  // "Not a robot" is also printed beside a small site's contact form.
  if (botWallReason(text.length < 500 ? signs : {...signs, ownLines: [], html: links < 3 ? signs.html : ''}))
    return 'bot-wall';
  if (parkedReason(signs)) return 'parked';
  if (links < 4 && PLACEHOLDER.test(fold(`${pageTitle(page)} ${text}`))) return 'placeholder';
  if (links > 1) return null;
  const runsScript = $('script').not('[type*=json]').length > 0;
  if (runsScript && text.length < 200) return 'needs-script';
  return text === '' && links === 0 ? 'empty' : null;
}
