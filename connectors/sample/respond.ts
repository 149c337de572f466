import {bareHost} from '../../zero-schema/core/links/url-key.ts';
import {redirect} from './html.ts';
import {ORGANISATIONS} from './organisations.ts';
import {publisherResponse} from './publisher-site.ts';
import {PUBLISHERS} from './publishers.ts';
import {type Host, SERVICE_HOSTS} from './services/hosts.ts';
import {siteResponse} from './site.ts';
import {SOURCE_HOSTS} from './source-pages.ts';

const HOSTS = new Map([
  ...ORGANISATIONS.map((org): Host => [org.host, url => siteResponse(org, url)]),
  ...ORGANISATIONS.filter(org => org.quirk === 'moved').map(
    (org): Host => [new URL(org.typed).host, url => redirect(`https://${org.host}${url.pathname}${url.search}`)],
  ),
  ...PUBLISHERS.map((publisher): Host => [publisher.host, url => publisherResponse(publisher, url)]),
  ...SERVICE_HOSTS,
  ...SOURCE_HOSTS,
]);

/** The whole reserved ".example" domain is the sample's, so even a mistyped sample address stays on this machine. */
export const sampleOwns = (host: string): boolean => /\.example\.?$/i.test(host);

/** What the sample web answers at an address. A host that it does not have gives `Response.error()`. */
export function sampleResponse(address: string | URL): Response {
  const url = new URL(address);
  return HOSTS.get(bareHost(url.hostname))?.(url) ?? Response.error();
}
