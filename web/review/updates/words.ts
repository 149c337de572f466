import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {Update} from '../../../zero-schema/review/updates/update.ts';

/** "12 Dec", with the year if it is not this one. A date that came without a time is read in UTC. */
export function dayWords(time: number, timeZone?: 'UTC'): string {
  const year = new Date(time).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return new Date(time).toLocaleDateString(undefined, {day: 'numeric', month: 'short', year, timeZone});
}

export const dayOrToday = (time: number): string =>
  dayWords(time) === dayWords(Date.now()) ? 'today' : dayWords(time);

function publishedWords({publishedAt, isMonthOnly}: Update): string {
  if (publishedAt === null) return 'undated';
  if (!isMonthOnly) return dayWords(publishedAt, 'UTC');
  return new Date(publishedAt).toLocaleDateString(undefined, {month: 'short', year: 'numeric', timeZone: 'UTC'});
}

/** The line under a headline. */
export function aboutWords(update: Update): string {
  const {kind, fact, url, publisher, isOwn, copies, closesAt, firstSeenAt} = update;
  const seen = `seen ${dayOrToday(firstSeenAt)}`;
  if (kind === 'page-change') return `${shortUrl(url)} · ${seen}`;
  if (fact) return `The sheet ${fact.before ? `said ${fact.before}` : 'had none'} · ${publisher} · ${seen}`;
  if (kind === 'fact-change') return `${publisher} · ${seen}`;
  const source = isOwn ? 'Its own news' : (publisher ?? shortUrl(url));
  return [
    copies > 0 ? `${source} and ${copies} ${copies === 1 ? 'copy' : 'copies'}` : source,
    publishedWords(update),
    closesAt && `closes ${dayWords(closesAt, 'UTC')}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
