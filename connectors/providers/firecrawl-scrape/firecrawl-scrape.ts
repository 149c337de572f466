import {z} from 'zod';
import {priceOf} from '../../../zero-schema/enrich/fires/price.ts';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {oneRequest} from '../shared/define.ts';
import {failure, isSuccess} from '../shared/failure.ts';
import {firecrawlFailure, firecrawlRequest} from '../shared/firecrawl.ts';
import {pageText} from '../shared/page-text.ts';
import {addressParam} from '../shared/params.ts';
import {maybe, maybeText, readJson} from '../shared/reply.ts';

const Body = z.object({
  success: z.literal(true),
  data: z.object({
    markdown: maybeText,
    metadata: z.object({
      url: maybeText,
      sourceURL: maybeText,
      title: maybeText,
      description: maybeText,
      publishedTime: maybeText,
      contentType: maybeText,
      statusCode: maybe(z.number()),
      creditsUsed: maybe(z.number()),
    }),
  }),
});

/** No PDF parser, since that is charged by the page. */
const request = (input: ConnectorInput): OutboundRequest =>
  firecrawlRequest(input, 'scrape', {url: addressParam(input), formats: ['markdown'], parsers: [], proxy: 'auto'});

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const {now} = input;
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return firecrawlFailure(reply);
  const {markdown, metadata} = body.data;
  const credits = metadata.creditsUsed ?? priceOf('firecrawl-scrape', input);
  if (metadata.contentType?.includes('pdf') && !markdown?.trim().includes(' ')) {
    return {...failure('unreadable', 'This is a PDF, which Firecrawl bills by the page.', 'Use Jina.'), credits};
  }
  const page = pageText('Firecrawl', {
    url: metadata.url ?? metadata.sourceURL,
    status: metadata.statusCode,
    title: metadata.title,
    description: metadata.description,
    publishedAt: readDate(metadata.publishedTime, {now}),
    markdown,
  });
  return {...page, credits};
}

export const firecrawlScrapeConnector = oneRequest(request, interpret);
