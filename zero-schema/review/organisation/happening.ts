import {shortUrl} from '../../core/links/url-key.ts';
import {UPDATE_LABELS} from '../updates/labels.ts';
import type {Passage} from '../updates/passages.ts';
import type {Update} from '../updates/update.ts';

/** A kept story or a change, as the organisation's page, a dossier and a digest tell it. */
export type Happening = {
  id: string;
  label: string;
  title: string;
  url: string;
  /** Who published it, or who made the change. */
  origin: string;
  publishedAt: number | null;
  isMonthOnly: boolean;
  closesAt: number | null;
  /** When Winnow read it, or the change was made. */
  seenAt: number;
  passages: Passage[];
  note: string | null;
  isUnchecked: boolean;
};

const hostOf = (url: string): string => shortUrl(URL.parse(url)?.origin ?? '');

function originOf({kind, label, isOwn, publisher, url, fact}: Update): string {
  if (kind === 'page-change') return shortUrl(url);
  if (fact)
    return [fact.before && `It was ${fact.before}`, publisher && `from ${publisher}`].filter(Boolean).join(' · ');
  if (label === 'news') return hostOf(url);
  return isOwn ? 'Its own news' : publisher || hostOf(url);
}

export const isKeptByPerson = ({decidedBy, rule}: Update): boolean => decidedBy !== null && rule === null;

export const happeningOf = (update: Update): Happening => ({
  id: update.id,
  label: UPDATE_LABELS[update.label],
  title: update.title || shortUrl(update.url),
  url: update.url,
  origin: originOf(update),
  publishedAt: update.publishedAt,
  isMonthOnly: update.isMonthOnly,
  closesAt: update.closesAt,
  seenAt: update.firstSeenAt,
  passages: update.passages,
  note: update.note,
  isUnchecked: !isKeptByPerson(update),
});

export const newestFirst = (a: Happening, b: Happening): number =>
  (b.publishedAt ?? b.seenAt) - (a.publishedAt ?? a.seenAt) || a.id.localeCompare(b.id);

export const dayWords = (time: number, timeZone?: string): string =>
  new Date(time).toLocaleDateString('en-GB', {day: 'numeric', month: 'short', year: 'numeric', timeZone});

/** A publisher's date is a day, not a moment, so it is the same in every time zone. */
export function whenWords({publishedAt, isMonthOnly, seenAt}: Happening, timeZone?: string): string {
  if (publishedAt === null) return `Seen ${dayWords(seenAt, timeZone)}`;
  const day = dayWords(publishedAt, 'UTC');
  return isMonthOnly ? day.replace(/^\d+ /, '') : day;
}

export const closesWords = ({closesAt}: Happening): string =>
  closesAt === null ? '' : `closes ${dayWords(closesAt, 'UTC')}`;
