import type {Notation} from './notation.ts';

// A column's type never changes a cell's text. These read that text for display, sorting and filtering.

const MONEY = /^(?:[A-Z]{3} |[A-Z]{0,2}\p{Sc})\s*|\s*(?:\p{Sc}|%| [A-Z]{3})$/gu;
const PLAIN = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED_THEN_POINT = /^[1-9]\d{0,2}((,\d{2,3})*,\d{3}|([\s'’]\d{3})+)(\.\d+)?$/;
const GROUPED_THEN_COMMA = /^(\d+|[1-9]\d{0,2}([.\s'’]\d{3})+)(,\d+)?$/;

function unsigned(digits: string, notation?: Notation): number {
  if (PLAIN.test(digits) && !(notation === 'comma' && digits.includes('.'))) return Number(digits);
  if (notation !== 'comma' && GROUPED_THEN_POINT.test(digits)) return Number(digits.replace(/[^\d.]/g, ''));
  if (notation !== 'point' && GROUPED_THEN_COMMA.test(digits))
    return Number(digits.replace(/[^\d,]/g, '').replace(',', '.'));
  return Number.NaN;
}

/** Reads "1,200.50", "1.200,50", "€ 40 000", "(12)" and "7%". Without a notation, "1,200" is 1200 and "1.200" is 1.2. */
export function numberOf(text: string, notation?: Notation): number | null {
  const trimmed = text.trim();
  const bare = trimmed.replace(/^\((.*)\)$/, '$1').replace(/^[-−+]/, '');
  const amount = bare.replace(MONEY, '');
  const value = unsigned(amount.replace(/^[-−]/, ''), notation);
  if (!Number.isFinite(value)) return null;
  return (/^[-−(]/.test(trimmed) || /^[-−]/.test(amount)) && value !== 0 ? -value : value;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

function day(year: string, month: number, date: string): number | null {
  const time = new Date(Date.UTC(Number(year), month - 1, Number(date)));
  return time.getUTCMonth() === month - 1 && time.getUTCDate() === Number(date) ? time.getTime() : null;
}

const monthNamed = (name: string): number => MONTHS.findIndex(month => month.startsWith(name.toLowerCase())) + 1;

/**
 * The day that a text names, as midnight UTC in milliseconds. "03/04/2026" could be two days, so without an order
 * it is neither; with dots, the day comes first wherever dates are written so.
 */
export function dateOf(text: string, notation?: Notation): number | null {
  const trimmed = text.trim().replace(/[T ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d:?\d\d|[AP]M)?$/i, '');
  const [, a = '', b = '', c = ''] =
    /^(\w+)[-/., ]+(\w+)[-/., ]+(\d+)$/.exec(trimmed.replace(/(?<=\d)(st|nd|rd|th)\b/, '')) ?? [];
  const monthOf = (part: string): number => (/^[a-z]{3,}$/i.test(part) ? monthNamed(part) : Number(part));
  if (/^\d{4}$/.test(a)) return day(a, monthOf(b), c);
  if (c.length !== 4) return null;
  const [dayFirst, monthFirst] = [day(c, monthOf(b), a), day(c, monthOf(a), b)];
  const isInFigures = /^\d+$/.test(a + b);
  if (isInFigures && notation === 'day-first') return dayFirst;
  if (isInFigures && notation === 'month-first') return monthFirst;
  if (dayFirst === null || monthFirst === null) return dayFirst ?? monthFirst;
  return dayFirst === monthFirst || trimmed.includes('.') ? dayFirst : null;
}

/** Null for a text that says neither yes nor no. An empty cell is unticked. */
export function isChecked(text: string): boolean | null {
  if (/^(true|yes|y|1|x|on|checked|✓|✔|☑)$/i.test(text.trim())) return true;
  return /^(false|no|n|0|off|unchecked|☐|)$/i.test(text.trim()) ? false : null;
}

/** The address in "Ada <ada@trust.example>" or "mailto:ada@trust.example". */
export function emailOf(text: string): string | null {
  const trimmed = text.trim();
  if (trimmed.length > 400) return null;
  const address = (/<([^<>]+)>$/.exec(trimmed)?.[1] ?? trimmed).replace(/^mailto:/i, '');
  return /^[^\s@<>(),;:"]+@(?:[\p{L}\p{N}\p{M}-]+\.)+[\p{L}\p{M}][\p{L}\p{N}\p{M}-]+$/u.test(address) ? address : null;
}

/** What to dial, without an extension. Only its shape is checked, as a cell need not say which country it is in. */
export function phoneOf(text: string): string | null {
  const trimmed = text.trim();
  if (trimmed.length > 60) return null;
  const number = trimmed.replace(/^tel:/i, '').replace(/[ ,;]*(?:ext\.?|x|#)[ =]?\d{1,6}$/i, '');
  if (!/^\(?\+?[\d\s()./\p{Pd}]+$/u.test(number)) return null;
  const isInternational = /^\(?(?:\+|00)/.test(number);
  const digits = (isInternational ? number.replace('(0)', '') : number).replace(/\D/g, '');
  const dialled = isInternational ? digits.replace(/^00/, '') : digits;
  return dialled.length < 5 || dialled.length > 15 ? null : `${isInternational ? '+' : ''}${dialled}`;
}
