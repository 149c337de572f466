import {challengerIn, WALL_HEADINGS, WALL_WORDING} from '../wall-signs.ts';
import {phrases} from '../words.ts';
import {type Evidence, saying, sayingOnly} from './evidence.ts';
import {quote} from './quote.ts';

const CONSENT = phrases(`before you continue, bevor sie fortfahren, bevor sie zu, avant de continuer, avant d'accéder,
  antes de continuar, prima di continuare, voordat je verdergaat, privacy gate`);
const THROTTLE = phrases(
  'too many requests, rate limit exceeded, being rate limited, zu viele anfragen, trop de requêtes',
);
const OUTAGE = phrases(`internal server error, bad gateway, service unavailable, service temporarily unavailable,
  gateway timeout, gateway time-out, error establishing a database connection, web server is down, connection timed out,
  down for maintenance, scheduled maintenance, undergoing maintenance, wartungsarbeiten, site en maintenance,
  sitio en mantenimiento, sito in manutenzione`);

/** A wall says little. More prose than this is a page that merely talks about one. */
const MOST_PROSE = 200;
const MOST_WORDS = 150;

export function botWallReason({html, headings, ownLines, ownWords, proseWords}: Evidence): string | null {
  if (proseWords > MOST_PROSE) return null;
  const vendor = challengerIn(html);
  if (vendor) return `A bot check by ${vendor} stands in front of the page.`;
  const lines = ownWords <= MOST_WORDS ? [...headings, ...ownLines] : headings;
  const words =
    sayingOnly(headings, WALL_HEADINGS) ?? saying(lines, WALL_WORDING) ?? saying(headings.slice(0, 1), CONSENT);
  return words ? `The site turned the request away: ${quote(words)}.` : null;
}

const briefly = ({headings, ownLines, ownWords}: Evidence, wording: RegExp): string | undefined =>
  ownWords <= MOST_WORDS / 2 ? saying([...headings, ...ownLines], wording) : undefined;

/** For sites that report trouble in words, under status 200. */
export const throttleWording = (evidence: Evidence): string | undefined => briefly(evidence, THROTTLE);
export const outageWording = (evidence: Evidence): string | undefined => briefly(evidence, OUTAGE);
