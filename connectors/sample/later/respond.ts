import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import {errorPage} from '../html.ts';
import {ORGANISATIONS} from '../organisations.ts';
import {sampleResponse} from '../respond.ts';
import {siteResponse} from '../site.ts';
import {reworded} from './rewording.ts';
import {freshPosts} from './stories.ts';

const DOWN = 'copperwren.example';

/** What the sample web answers a month on. */
export async function laterResponse(address: string | URL): Promise<Response> {
  const url = new URL(address);
  const org = ORGANISATIONS.find(({host}) => host === bareHost(url.hostname));
  if (!org || url.pathname === '/robots.txt') return sampleResponse(url);
  if (org.host === DOWN) return errorPage(503, '503 Service Unavailable', 'The site is down for maintenance.');
  const page = siteResponse({...org, freshPosts: freshPosts(org)}, url);
  return page.headers.get('content-type')?.includes('html')
    ? new Response(reworded(org, await page.text()), page)
    : page;
}
