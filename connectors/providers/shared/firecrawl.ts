import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {BEARER_KEY, postJson} from './define.ts';
import {failure, saying, serviceFailure} from './failure.ts';
import {endpoint} from './params.ts';
import {maybeText, readJson} from './reply.ts';

const FIRECRAWL = {name: 'Firecrawl', keyed: true};
const SERVICE_TIMEOUT_MS = 45_000;

const Refusal = z.object({error: maybeText, code: maybeText});

export function firecrawlRequest(input: ConnectorInput, action: 'map' | 'scrape', body: object): OutboundRequest {
  return {
    ...postJson(endpoint(input, `/v2/${action}`), {...body, timeout: SERVICE_TIMEOUT_MS}),
    purpose: action,
    key: BEARER_KEY,
    // Firecrawl must give up first, or we would not learn whether it charged.
    timeoutMs: SERVICE_TIMEOUT_MS + 15_000,
  };
}

export function firecrawlFailure(reply: HttpReply): Interpretation {
  const {error, code} = readJson(reply, Refusal) ?? {};
  if (code === 'SCRAPE_DNS_RESOLUTION_ERROR') {
    return {...failure('dns', saying('Firecrawl could not find the domain', error)), credits: 1};
  }
  if (code === 'SCRAPE_ALL_ENGINES_FAILED') {
    const advice = 'The page may be blank, closed to robots or behind a sign-in. Open it to see.';
    return {...failure('unreadable', 'Firecrawl could not read the page by any of its means.', advice), credits: 0};
  }
  if (reply.status === 403 && error && !/key|token/i.test(error)) {
    return {...failure('blocked', saying('Firecrawl will not read this site', error)), credits: 0};
  }
  const seconds = /retry after (\d+)s/i.exec(error ?? '')?.[1];
  return {...serviceFailure(FIRECRAWL, reply, error), retryAfterSeconds: seconds ? Number(seconds) : undefined};
}
