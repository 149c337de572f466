import {de, en, es, fr, it, nl, pt} from 'chrono-node';
import {fold} from './words.ts';

const LANGUAGES = 'en de de-AT fr es it pt nl sv da nb fi pl cs sk ro hu el tr ru uk ca'.split(' ');
const DAY_MS = 86_400_000;
let months: Map<string, number> | undefined;

/** Month names come from Intl, in the forms that go with a day. A date library knows under half of these languages. */
function monthNumber(word: string | undefined): number | undefined {
  if (!months) {
    months = new Map([
      ['sept', 9],
      ['sep', 9],
    ]);
    for (const month of ['long', 'short'] as const) {
      for (const language of LANGUAGES) {
        const format = new Intl.DateTimeFormat(language, {day: 'numeric', month, timeZone: 'UTC'});
        for (let number = 1; number <= 12; number++) {
          const part = format.formatToParts(Date.UTC(2001, number - 1, 15)).find(({type}) => type === 'month');
          const name = fold(part?.value ?? '').replace(/^de? /, '');
          if (/^\p{L}{3}/u.test(name) && !months.has(name)) months.set(name, number);
        }
      }
    }
  }
  return months.get(word ?? '');
}

function day(year: number, month: number | undefined, date: number): string | null {
  const time = new Date(Date.UTC(year, (month ?? Number.NaN) - 1, date));
  const real = year > 1970 && year < 2100 && time.getUTCMonth() + 1 === month && time.getUTCDate() === date;
  return real ? time.toISOString() : null;
}

const fullYear = (digits = ''): number => Number(digits) + (digits.length === 2 ? 2000 : 0);

const WRITTEN = [
  /\b(?<d>\d\d?)(?:st|nd|rd|th|er|o)? (?:(?:of|de|d) )?(?<m>\p{L}{3,}) (?:del? )?(?<y>\d{4})\b/gu,
  /(?<![^ ])(?<m>\p{L}{3,}) (?<d>\d\d?)(?:st|nd|rd|th)? (?<y>\d{4})\b/gu,
  /\b(?<y>\d{4}) (?<m>\p{L}{3,}) (?<d>\d\d?)\b/gu,
  // Mail's old form, whose short year is followed by a time.
  /^(?:\p{L}+ )?(?<d>\d\d?) (?<m>\p{L}{3}) (?<y>\d\d) \d\d \d\d/gu,
];

function statedDay(text: string, language: string): string | null {
  if (!/\d\d/.test(text)) return null;
  const iso = /(?<!\d)(\d{4})([-/.]) ?(\d\d?)\2 ?(\d\d?)(?!\d)/.exec(text);
  const yearFirst = iso && day(Number(iso[1]), Number(iso[3]), Number(iso[4]));
  if (yearFirst) return yearFirst;
  const words = /\d{4}|\d:\d/.test(text) ? fold(text) : '';
  for (const pattern of WRITTEN) {
    for (const {groups} of words.matchAll(pattern)) {
      const written = day(fullYear(groups?.y), monthNumber(groups?.m), Number(groups?.d));
      if (written) return written;
    }
  }
  const numeric = /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<=\d\d\.\d\d\.|\/)\d\d)(?!\.?\d)/.exec(text);
  if (!numeric) return null;
  const [first, second, year] = [Number(numeric[1]), Number(numeric[3]), fullYear(numeric[4])];
  const [dayFirst, monthFirst] = [day(year, second, first), day(year, first, second)];
  if (!dayFirst || !monthFirst || dayFirst === monthFirst || numeric[2] === '.') return dayFirst ?? monthFirst;
  // Plain "en" is written on both sides of the Atlantic.
  return /^(?:en)?$/i.test(language) ? null : /^en-us$/i.test(language) ? monthFirst : dayFirst;
}

const COMPACT = /^(\d{4})(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)Z?$/;
const CLOCK =
  /(?<![\d:+])(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?:([ap])\.?m\.?)?,?\s*(?:(?:GMT|UTC)?([+-]\d\d):?(\d\d)?|([A-Z]{1,4})\b)/i;
/** Hours from UTC. Names that mean several zones, such as IST, are left out. */
const ZONES: Record<string, number> = {
  ...{Z: 0, UT: 0, UTC: 0, GMT: 0, WET: 0, BST: 1, WEST: 1, CET: 1, MEZ: 1, CEST: 2, MESZ: 2, EET: 2, EEST: 3, MSK: 3},
  ...{
    EDT: -4,
    EST: -5,
    CDT: -5,
    CST: -6,
    MDT: -6,
    MST: -7,
    PDT: -7,
    PST: -8,
    JST: 9,
    AEST: 10,
    AEDT: 11,
    NZST: 12,
    NZDT: 13,
  },
};

/** Milliseconds from the day's start in UTC. A time in an unknown zone says nothing, so only its day counts. */
function timeOfDay(text: string): number {
  const [, hour, minute, second = 0, half, offset, offsetMinutes = 0, name = ''] = CLOCK.exec(text) ?? [];
  const zone = offset
    ? Number(offset) + ((offset.startsWith('-') ? -1 : 1) * Number(offsetMinutes)) / 60
    : ZONES[name.toUpperCase()];
  if (zone === undefined) return 0;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return ((hours - zone) * 3600 + Number(minute) * 60 + Number(second)) * 1000;
}

function relativeDay(text: string, now: Date): string | undefined {
  for (const language of [en, de, fr, es, pt, it, nl]) {
    const found = language
      .parse(text, {instant: now, timezone: 0})
      .find(({start}) => start.tags().has('result/relativeDate'));
    if (found) return `${found.date().toISOString().slice(0, 10)}T00:00:00.000Z`;
  }
  return undefined;
}

/**
 * The first full date in a field, a line or an address, in ISO 8601. `language` settles whether 03/04 is March or
 * April, which is otherwise unknown. With `now`, "4 days ago" is read too.
 */
export function readDate(written = '', {language = '', now}: {language?: string; now?: Date} = {}): string | undefined {
  const text = written.trim().replace(COMPACT, '$1-$2-$3T$4:$5:$6Z');
  const stated = statedDay(text, language);
  if (stated) return new Date(Date.parse(stated) + timeOfDay(text)).toISOString();
  return now && /\d/.test(text) ? relativeDay(text.slice(0, 100), now) : undefined;
}

export const daysSince = (iso: string, now: Date): number => Math.floor((now.getTime() - Date.parse(iso)) / DAY_MS);

const RELATIVE = new Intl.RelativeTimeFormat('en', {numeric: 'auto'});

export function ago(days: number): string {
  if (days < 60) return RELATIVE.format(-Math.max(0, days), 'day');
  return days < 730
    ? RELATIVE.format(-Math.round(days / 30.4), 'month')
    : RELATIVE.format(-Math.floor(days / 365), 'year');
}
