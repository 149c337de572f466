import {bareHost} from '../../zero-schema/links/url-key.ts';
import {redirect} from './html.ts';
import {ORGANISATIONS} from './organisations.ts';
import {siteResponse} from './site.ts';

type Host = (url: URL) => Response;

const HOSTS = new Map<string, Host>([
  ...ORGANISATIONS.map((org): [string, Host] => [org.host, url => siteResponse(org, url)]),
  ...ORGANISATIONS.filter(org => org.quirk === 'moved').map((org): [string, Host] => [
    new URL(org.typed).host,
    url => redirect(`https://${org.host}${url.pathname}${url.search}`),
  ]),
]);

/** The whole reserved ".example" domain is the sample's, so even a mistyped sample address stays on this machine. */
export const sampleOwns = (host: string): boolean => /\.example\.?$/i.test(host);

/** What the sample web answers at an address. A host that it does not have gives `Response.error()`. */
export function sampleResponse(address: string | URL): Response {
  const url = new URL(address);
  return HOSTS.get(bareHost(url.hostname))?.(url) ?? Response.error();
}
