import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {ConnectorInput} from '../../connector.ts';
import {oneLine} from './text.ts';

/** Thrown while building a request, so that nothing is sent and nothing is charged. */
export class Unsendable extends Error {
  readonly failureCause: FailureCause;

  constructor(message: string, failureCause: FailureCause = 'bad-input') {
    super(message);
    this.failureCause = failureCause;
  }
}

export const textParam = (input: ConnectorInput, name: string): string | undefined =>
  oneLine(input.params[name] ?? '') || undefined;

/** An operator or a pair of quotes with nothing in it is what an empty cell leaves behind. */
const EMPTY_TOKEN = /(?:^|[\s(])(?:(?:site|domain|domainis|inurl|intitle):|" ?")(?=[\s)]|$)/i;

export function queryParam(input: ConnectorInput): string {
  const query = textParam(input, 'query');
  if (!query || !/[\p{L}\p{N}]/u.test(query)) throw new Unsendable('The query is empty.');
  if (EMPTY_TOKEN.test(query)) throw new Unsendable(`The query has a gap where a value should be: ${query}`);
  return query;
}

/** The `url` template, or else the record's website. */
export function addressParam(input: ConnectorInput): string {
  const typed = textParam(input, 'url') ?? input.website ?? '';
  const address = parseWebsite(typed);
  if (address.kind === 'empty') throw new Unsendable('There is no address to read.');
  if (address.kind === 'invalid') throw new Unsendable(`${address.why}: ${typed}`);
  return address.url;
}

/** A limit above what the service allows is lowered to `most`. */
export function limitParam(input: ConnectorInput, usual: number, most: number): number {
  const typed = textParam(input, 'limit');
  if (typed === undefined) return usual;
  if (!/^0*[1-9]\d*$/.test(typed)) throw new Unsendable(`The limit must be a whole number above 0, not “${typed}”.`);
  return Math.min(Number(typed), most);
}

export function choiceParam<T extends string>(
  input: ConnectorInput,
  name: string,
  choices: readonly T[],
): T | undefined {
  const typed = textParam(input, name)?.toLowerCase();
  const choice = choices.find(each => each === typed);
  if (typed && !choice) throw new Unsendable(`${name} must be one of ${choices.join(', ')}, not “${typed}”.`);
  return choice;
}

const RANGE_DAYS = {day: 1, week: 7, month: 31, year: 366};
type TimeRange = {name: keyof typeof RANGE_DAYS; days: number; since: Date};

export function timeRangeParam(input: ConnectorInput): TimeRange | undefined {
  const name = choiceParam(input, 'timeRange', ['day', 'week', 'month', 'year']);
  return name && {name, days: RANGE_DAYS[name], since: new Date(input.now.getTime() - RANGE_DAYS[name] * 86_400_000)};
}

export function codeParam(input: ConnectorInput, name: 'language' | 'country'): string | undefined {
  const typed = textParam(input, name);
  if (typed && !/^[a-z]{2,3}(?:-[a-z]{2,4})?$/i.test(typed)) {
    throw new Unsendable(`The ${name} must be a short code, such as ${name === 'country' ? 'gb' : 'en'}: ${typed}`);
  }
  return typed;
}

export type Query = Record<string, string | number | undefined>;

export function withQuery(address: string, query: Query): string {
  const url = new URL(address);
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
  return url.href;
}

/** An address on the service. The base keeps its own path, for an instance behind a prefix. */
export function endpoint(input: ConnectorInput, path: string, query: Query = {}): string {
  if (!isWebUrl(input.baseUrl)) throw new Unsendable('This connector has no service address yet.', 'needs-setup');
  const {origin, pathname} = new URL(input.baseUrl);
  return withQuery(origin + pathname.replace(/\/+$/, '') + path, query);
}
