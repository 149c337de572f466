import {CATALOGUE, type ConnectorId} from '../../../zero-schema/catalogue.ts';
import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import type {FireInput} from '../../../zero-schema/enrich/fires/tables.ts';

const AT_ONCE = 2;
const SPACING_MS = 500;
const LONGEST_WAIT_MS = 20_000;

/** The host whose pages a fire reads. */
export function hostAsked({params, website}: Pick<FireInput, 'params' | 'website'>): string | undefined {
  const address = parseWebsite(params.url || website || '');
  return address.kind === 'address' ? bareHost(new URL(address.url).host) : undefined;
}

/** A host is read at a slow pace, so only a couple of fires are let at it. The rest stay queued, and hold no worker. */
export class Visits {
  readonly #hosts = new Map<string, {visitors: number; lineEnd: number}>();

  /** Admits a fire, or says when it should come back. */
  enter(site: string): number | undefined {
    const host = this.#hosts.get(site) ?? {visitors: 0, lineEnd: 0};
    this.#hosts.set(site, host);
    if (host.visitors < AT_ONCE) return void host.visitors++;
    const now = Date.now();
    // The line starts again when it grows long, so that there is always a fire about to come back.
    host.lineEnd = (host.lineEnd > now && host.lineEnd < now + LONGEST_WAIT_MS ? host.lineEnd : now) + SPACING_MS;
    return host.lineEnd;
  }

  leave(site: string): void {
    const host = this.#hosts.get(site);
    if (host && --host.visitors === 0) this.#hosts.delete(site);
  }
}

export const readsSites = (connector: ConnectorId): boolean => CATALOGUE[connector].asks === 'sites';
