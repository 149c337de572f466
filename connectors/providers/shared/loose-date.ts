import {de, en, es, fr, it, nl, type ParsedComponents, pt} from 'chrono-node';

const LANGUAGES = [en, pt, es, fr, de, it, nl];
const COMPACT = /^(\d{4})(\d\d)(\d\d)T?(\d\d)(\d\d)(\d\d)Z?$/;
/** "mar," is Tuesday in Spanish and March in English, and the weekday adds nothing. */
const LEADING_WEEKDAY = /^[\p{L}-]+\.?,\s*(?=\d{1,2}\b)/u;
const DAY_OR_MONTH_FIRST = /^(\d{1,2})[/-](\d{1,2})[/-]\d{2,4}\b/;

function isAmbiguous(text: string): boolean {
  const [first = 0, second = 0] = DAY_OR_MONTH_FIRST.exec(text)?.slice(1).map(Number) ?? [];
  return first !== second && first <= 12 && second <= 12;
}

const namesADay = (parts: ParsedComponents): boolean =>
  parts.isCertain('year') && parts.isCertain('month') && parts.isCertain('day');

/**
 * A date as publishers write it, in ISO 8601. Without a zone it is read as UTC. Undefined when it names no certain
 * day, could be read two ways (03/04/2026), or is a placeholder such as 1 January 1970.
 */
export function looseDate(written: string | undefined, now: Date): string | undefined {
  const text = written?.trim().slice(0, 100).replace(COMPACT, '$1-$2-$3T$4:$5:$6Z').replace(LEADING_WEEKDAY, '');
  if (!text || !/\d/.test(text) || isAmbiguous(text)) return undefined;
  // Dotted dates put the day first wherever they are used.
  for (const language of /^\d{1,2}\.\d{1,2}\./.test(text) ? [de] : LANGUAGES) {
    const parts = language.parse(text, {instant: now, timezone: 0}).find(({start}) => namesADay(start))?.start;
    if (!parts) continue;
    const date = parts.date();
    if (!parts.isCertain('hour')) date.setUTCHours(0, 0, 0, 0);
    return date.getUTCFullYear() > 1970 ? date.toISOString() : undefined;
  }
  return undefined;
}
