import {attributes} from './elements.ts';
import {type Page, pageTitle, visibleText} from './load-page.ts';
import {fold, phrases} from './words.ts';

/** What stands where a page should be. */
export type Obstacle = 'bot-wall' | 'parked' | 'placeholder' | 'needs-script' | 'empty';

const BOT_WALL = phrases(`just a moment, attention required, access denied, checking your browser, are you a robot,
  not a robot, are you human, you are human, you are a human, you're human, human verification, bot verification,
  robot challenge, additional verification required, pardon our interruption, request unsuccessful, request rejected,
  unusual traffic, you have been blocked, enable javascript and cookies, security checkpoint, making sure you're not a bot,
  checking the site connection, 403 forbidden, zugriff verweigert, accès refusé, acceso denegado`);
const CHALLENGE =
  /_Incapsula_Resource|captcha-delivery\.com|px-captcha|_cf_chl_opt|sgcaptcha|awswaf\.com|sucuri_cloudproxy/;
const PARKED = phrases(`domain is for sale, domain name is for sale, domain may be for sale, domain for sale,
  buy this domain, domain is parked, domain parking, parked free, parked domain, domain has expired, domain name has expired,
  website is for sale, domain steht zum verkauf, domain kaufen, domaine est à vendre, dominio está en venta,
  dominio è in vendita, domeinnaam is te koop, domena jest na sprzedaż, домен продается`);
const PARKING_SERVICE =
  /sedoparking|parkingcrew|bodis\.com|parklogic|hugedomains\.com|afternic\.com|["']\/lander["'?]|adsense\/domains/;
const PLACEHOLDER = phrases(`website coming soon, site coming soon, site is coming soon, under construction,
  account has been suspended, account suspended, website expired, welcome to nginx, default web page, default page,
  down for maintenance, maintenance mode, undergoing maintenance, wartungsarbeiten, hier entsteht, site en construction,
  en construcción, in costruzione, error establishing a database connection`);

/** Only short pages are judged, since a real page may mention any of these things. */
export function obstacleOf(page: Page): Obstacle | null {
  const {$} = page;
  const links = attributes(page, 'a', 'href').length;
  if (links > 25) return null;
  const text = visibleText(page);
  if (text.length > 1500) return null;
  const words = fold(`${pageTitle(page)} ${text}`);
  const markup = text.length < 400 ? $.html() : '';
  // "Not a robot" is also printed beside a small site's contact form.
  const wallWords = text.length < 500 ? words : fold(`${pageTitle(page)} ${$('h1').text()}`);
  if (BOT_WALL.test(wallWords) || (links < 3 && CHALLENGE.test(markup))) return 'bot-wall';
  if (PARKED.test(words) || PARKING_SERVICE.test(`${page.address} ${markup}`)) return 'parked';
  if (links < 4 && PLACEHOLDER.test(words)) return 'placeholder';
  if (links > 1) return null;
  const runsScript = $('script').not('[type*=json]').length > 0;
  if (runsScript && text.length < 200) return 'needs-script';
  return text === '' && links === 0 ? 'empty' : null;
}
