import {counted, figure} from '../../../zero-schema/core/words.ts';

export const costWords = (credits: number): string => (credits === 0 ? 'free' : counted(credits, 'credit'));

export const sizeWords = (bytes: number): string =>
  bytes < 1024 ? `${bytes} B` : `${figure(Math.round(bytes / 1024))} KB`;

export const durationWords = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

const UNITS: [seconds: number, name: Intl.RelativeTimeFormatUnit][] = [
  [31_557_600, 'year'],
  [2_629_800, 'month'],
  [86_400, 'day'],
  [3600, 'hour'],
  [60, 'minute'],
];
const RELATIVE = new Intl.RelativeTimeFormat('en');

export function ago(time: number, now: number): string {
  const seconds = Math.max(0, Math.round((now - time) / 1000));
  const [length, unit] = UNITS.find(([length]) => seconds >= length) ?? [1, 'second'];
  return seconds < 10 ? 'just now' : RELATIVE.format(-Math.floor(seconds / length), unit);
}

export const dateTime = (time: number): string =>
  new Date(time).toLocaleString(undefined, {dateStyle: 'medium', timeStyle: 'medium'});

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
