import type {CellValue} from 'exceljs';
import {unescapeCellText} from './xlsx-text.ts';

const DAY_MS = 86_400_000;
/** Day 0 of a workbook's calendar. */
const EPOCH_MS = Date.UTC(1899, 11, 30);
const EPOCH_1904_MS = Date.UTC(1904, 0, 1);

const twoDigits = (value: number): string => String(value).padStart(2, '0');
/** A number format without its quoted words, colours and locale marks. */
const codesOf = (format: string): string => format.replace(/"[^"]*"|\\.|\[[^\]]*\]/g, '');

/** Whole numbers in full, others to the 15 digits that a spreadsheet shows; never with an exponent. */
function plainNumber(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  const rounded = Number(value.toPrecision(15));
  if (!String(rounded).includes('e')) return String(rounded);
  return rounded.toLocaleString('en-GB', {useGrouping: false, maximumSignificantDigits: 15});
}

/** Formats such as 00000 and 000-0000 are part of a postcode or an identifier. */
function maskedNumber(value: number, format: string): string | null {
  const mask = format.match(/"[^"]*"|\\.|./g) ?? [];
  const places = mask.filter(part => part === '0').length;
  if (places < 2 || !/^[0\s()/+-]+$/.test(codesOf(format)) || !Number.isSafeInteger(value) || value < 0) return null;
  const digits = String(value).padStart(places, '0');
  let used = 0;
  const next = (): string => {
    const from = used;
    used = from === 0 ? digits.length - places + 1 : from + 1;
    return digits.slice(from, used);
  };
  return mask.map(part => (part === '0' ? next() : part.replace(/^"|"$|^\\/g, ''))).join('');
}

function numberText(value: number, format: string): string {
  if (format === '' || format === 'General') return plainNumber(value);
  const [positive = ''] = format.split(';');
  if (codesOf(positive).includes('%')) return `${plainNumber(Number((value * 100).toPrecision(15)))}%`;
  return maskedNumber(value, positive) ?? plainNumber(value);
}

/** ISO 8601, which reads the same in every country. */
function dateText(date: Date, format: string, date1904: boolean): string {
  if (Number.isNaN(date.getTime())) return '#NUM!';
  const moment = Math.round(date.getTime() / 1000) * 1000;
  const [day = '', clock = ''] = new Date(moment).toISOString().split(/[T.]/);
  const time = clock.replace(/:00$/, '');
  const elapsed = moment - (date1904 ? EPOCH_1904_MS : EPOCH_MS);
  if (/\[h+\]/i.test(format) && elapsed >= 0) return twoDigits(Math.floor(elapsed / 3_600_000)) + time.slice(2);
  if (elapsed >= 0 && elapsed < DAY_MS && !/[dy]/i.test(codesOf(format))) return time;
  return time === '00:00' ? day : `${day} ${time}`;
}

/** A workbook value as text. Nothing is rounded to fit its display format. */
export function cellText(value: CellValue, format: string, date1904: boolean): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'string') return unescapeCellText(value);
  if (typeof value === 'number') return Number.isNaN(value) ? '' : numberText(value, format);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (value instanceof Date) return dateText(value, format, date1904);
  if ('richText' in value) return value.richText.map(run => unescapeCellText(run.text ?? '')).join('');
  if ('error' in value) return value.error;
  return cellText('hyperlink' in value ? value.text : value.result, format, date1904);
}
