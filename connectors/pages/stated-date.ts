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
  const real = year >= 1990 && year < 2100 && time.getUTCMonth() + 1 === month && time.getUTCDate() === date;
  return real ? time.toISOString() : null;
}

const WRITTEN = [
  /\b(?<d>\d\d?)(?:st|nd|rd|th|er|o)? (?:(?:of|de|d) )?(?<m>\p{L}{3,}) (?:del? )?(?<y>\d{4})\b/gu,
  /(?<![^ ])(?<m>\p{L}{3,}) (?<d>\d\d?)(?:st|nd|rd|th)? (?<y>\d{4})\b/gu,
  /\b(?<y>\d{4}) (?<m>\p{L}{3,}) (?<d>\d\d?)\b/gu,
];

/** The first full date in a text or an address, in ISO 8601. `language` settles whether 03/04 is March or April. */
export function statedDate(text: string, language = ''): string | null {
  if (!/\d\d/.test(text)) return null;
  const iso = /(?<!\d)(\d{4})([-/.]) ?(\d\d?)\2 ?(\d\d?)(?!\d)/.exec(text);
  const yearFirst = iso && day(Number(iso[1]), Number(iso[3]), Number(iso[4]));
  if (yearFirst) return yearFirst;
  const words = /\d{4}/.test(text) ? fold(text) : '';
  for (const pattern of WRITTEN) {
    for (const {groups} of words.matchAll(pattern)) {
      const written = day(Number(groups?.y), monthNumber(groups?.m), Number(groups?.d));
      if (written) return written;
    }
  }
  const numeric = /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|(?<=\d\d\.\d\d\.|\/)\d\d)(?!\.?\d)/.exec(text);
  if (!numeric) return null;
  const [first, second, short] = [Number(numeric[1]), Number(numeric[3]), Number(numeric[4])];
  const year = short < 100 ? 2000 + short : short;
  const [dayFirst, monthFirst] = [day(year, second, first), day(year, first, second)];
  return numeric[2] !== '.' && /^(?:en(?:-us)?)?$/i.test(language)
    ? (monthFirst ?? dayFirst)
    : (dayFirst ?? monthFirst);
}

/** A `datetime` attribute, keeping its time only when it says which zone that is in. */
export function machineDate(value: string): string | null {
  const time = /T.*(?:Z|[+-]\d\d:?\d\d)$/.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? statedDate(value) : new Date(time).toISOString();
}

export const daysSince = (iso: string, now: Date): number => Math.floor((now.getTime() - Date.parse(iso)) / DAY_MS);

const RELATIVE = new Intl.RelativeTimeFormat('en', {numeric: 'auto'});

export function ago(days: number): string {
  if (days < 60) return RELATIVE.format(-Math.max(0, days), 'day');
  return days < 730
    ? RELATIVE.format(-Math.round(days / 30.4), 'month')
    : RELATIVE.format(-Math.floor(days / 365), 'year');
}
