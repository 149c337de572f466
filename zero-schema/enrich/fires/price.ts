import {CATALOGUE, type ConnectorId} from '../../catalogue.ts';
import {parseWebsite} from '../../core/links/website.ts';
import type {FireInput} from './tables.ts';

const ON_X = /(?:^|\.)(?:x|twitter)\.com$/;
const FIRECRAWL_X_CREDITS = 30;

/** The most that one fire can cost. It is the catalogue's figure, unless the service charges more for the address. */
export function priceOf(connector: ConnectorId, {params, website}: Pick<FireInput, 'params' | 'website'>): number {
  const page = connector === 'firecrawl-scrape' ? parseWebsite(params.url?.trim() || website || '') : undefined;
  return page?.kind === 'address' && ON_X.test(page.host) ? FIRECRAWL_X_CREDITS : CATALOGUE[connector].credits;
}
