/** The seconds that a `Retry-After` header asks for, whether it holds a number or a date. */
export function parseRetryAfter(headers: Record<string, string>, now: Date): number | undefined {
  const value = headers['retry-after']?.trim() ?? '';
  if (/^\d{1,9}(\.\d+)?$/.test(value)) return Math.ceil(Number(value));
  // Date.parse makes a date of almost anything, "-5" included; an HTTP date has a time of day.
  const time = /\d\d:\d\d:\d\d/.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(time) ? undefined : Math.max(0, Math.ceil((time - now.getTime()) / 1000));
}
