import type {ConnectorId} from '../../../zero-schema/catalogue.ts';
import {oneLine} from './text.ts';

/** These take a query as plain words, and an exact name matches best. */
const WITHOUT_OPERATORS: ConnectorId[] = ['wikidata', 'firecrawl-map', 'model'];

const SYNTAX = /["“”„‟«»＂!！()[\]{}<>|*^~\\]|\.{2,}/g;
/** A colon makes an operator of the word before it, except in "https://" and before a port. */
const OPERATOR_COLON = /(?<!(?:^|\s)https?):(?!(?<=\.\w+:)\d+(?:[/\s]|$))|(?<=(?:^|\s)https?):(?!\/\/)/g;
const LEADING_SIGNS = /(?<=^|\s)[-+−–—?#@$]+/g;
const KEYWORDS = /(?<=^|\s)(?:OR|AND|NOT|AROUND|NEAR)(?=\s|$)/g;
const ILLEGAL_IN_GDELT = /[^\p{L}\p{M}\p{N}\s.'’-]/gu;

/** A cell's value as words to search for: nothing in it can close a quote, exclude a word or pick an engine. */
export function queryText(connectorId: ConnectorId, value: string): string {
  const line = oneLine(value);
  if (WITHOUT_OPERATORS.includes(connectorId)) return line;
  const legal = connectorId === 'gdelt' ? line.replace(ILLEGAL_IN_GDELT, ' ') : line;
  const words = legal.replace(SYNTAX, ' ').replace(OPERATOR_COLON, ' ').replace(LEADING_SIGNS, '');
  return oneLine(words.replace(KEYWORDS, keyword => keyword.toLowerCase()));
}

const SITE = /(?<=^|[\s(])site:([^\s()]+)(?:\s+OR(?=\s+site:))?/g;

/** Takes `site:` out of a query, for services that want domains in a field of their own. */
export function splitSites(query: string): {words: string; sites: string[]} {
  const sites = [...query.matchAll(SITE)].flatMap(([, site]) => site ?? []);
  return {words: oneLine(query.replace(SITE, '').replace(/\(\s*\)/g, '')), sites};
}
