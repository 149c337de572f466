import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {oneRequest} from '../shared/define.ts';
import {isSuccess} from '../shared/failure.ts';
import {firecrawlFailure, firecrawlRequest} from '../shared/firecrawl.ts';
import {hitsOf, listed, noting} from '../shared/hits.ts';
import {addressParam, limitParam, textParam} from '../shared/params.ts';
import {entries, maybeText, readJson} from '../shared/reply.ts';

const Body = z.object({success: z.literal(true).optional(), links: entries, warning: maybeText});
/** Older self-hosted servers list bare addresses. */
const Link = z.preprocess(
  link => (typeof link === 'string' ? {url: link} : link),
  z.object({url: z.string(), title: maybeText, description: maybeText}),
);

function request(input: ConnectorInput): OutboundRequest {
  const body = {url: addressParam(input), search: textParam(input, 'query'), limit: limitParam(input, 100, 5000)};
  return firecrawlRequest(input, 'map', body);
}

function interpret(reply: HttpReply): Interpretation {
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return firecrawlFailure(reply);
  const hits = hitsOf(body.links, Link, ({url, title, description}) => ({url, title, excerpt: description}));
  return noting({...listed('Firecrawl', hits), credits: 1}, body.warning);
}

export const firecrawlMapConnector = oneRequest(request, interpret);
