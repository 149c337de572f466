import {challengerIn, WALL_HEADINGS, WALL_WORDING} from '../wall-signs.ts';
import {phrases} from '../words.ts';
import {type Signs, saying, sayingOnly} from './evidence.ts';
import {quote} from './quote.ts';

const CONSENT = phrases(`before you continue, bevor sie fortfahren, bevor sie zu, avant de continuer, avant d'accéder,
  antes de continuar, prima di continuare, voordat je verdergaat, privacy gate, cookie consent, your privacy choices, we value your privacy, consent required, datenschutzeinstellungen, zustimmung erforderlich`);
const THROTTLE = phrases(
  'too many requests, rate limit exceeded, being rate limited, zu viele anfragen, trop de requêtes',
);
const OUTAGE = phrases(`internal server error, bad gateway, service unavailable, service temporarily unavailable,
  gateway timeout, gateway time-out, error establishing a database connection, web server is down, connection timed out,
  down for maintenance, scheduled maintenance, undergoing maintenance, wartungsarbeiten, site en maintenance,
  sitio en mantenimiento, sito in manutenzione`);

/** Ordinary pages carry these too, so they mean a wall only on a page that has nothing else. */
const GUARD_SCRIPT = /_Incapsula_Resource|awswaf\.com/;
/** A wall says little. More prose than this is a page that merely talks about one. */
const MOST_PROSE = 200;
const MOST_WORDS = 150;

export function botWallReason({html, headings, ownLines, ownWords, proseWords}: Signs): string | null {
  if (proseWords > MOST_PROSE) return null;
  const vendor = challengerIn(html);
  if (vendor) return `A bot check by ${vendor} stands in front of the page.`;
  if (ownWords < 10 && GUARD_SCRIPT.test(html)) return 'A bot check stands in front of the page.';
  const lines = ownWords <= MOST_WORDS ? [...headings, ...ownLines] : headings;
  const words =
    sayingOnly(headings, WALL_HEADINGS) ??
    saying(lines, WALL_WORDING) ??
    saying(headings.slice(0, 1), CONSENT) ??
    sayingOnly(headings.slice(0, 3), CONSENT);
  return words ? `The site turned the request away: ${quote(words)}.` : null;
}

const briefly = ({headings, ownLines, ownWords}: Signs, wording: RegExp): string | undefined =>
  ownWords <= MOST_WORDS / 2 ? saying([...headings, ...ownLines], wording) : undefined;

/** For sites that report trouble in words, under status 200. */
export const throttleWording = (evidence: Signs): string | undefined => briefly(evidence, THROTTLE);
export const outageWording = (evidence: Signs): string | undefined => briefly(evidence, OUTAGE);
