import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {oneRequest} from '../shared/define.ts';
import {failure, isSuccess, serviceFailure} from '../shared/failure.ts';
import {hitsOf, listed, noting} from '../shared/hits.ts';
import {codeParam, endpoint, queryParam, textParam, timeRangeParam} from '../shared/params.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';

const SEARXNG = {name: 'SearXNG', keyed: false};

const Body = z.object({results: entries, unresponsive_engines: z.array(z.array(z.unknown())).default([])});
const Result = z.object({
  url: z.string(),
  title: maybeText,
  content: maybeText,
  publishedDate: maybeText,
  engines: maybe(z.array(z.string())),
});
const Refusal = z.object({error: z.string()});

function request(input: ConnectorInput): OutboundRequest {
  const url = endpoint(input, '/search', {
    q: queryParam(input),
    format: 'json',
    engines: textParam(input, 'engines')?.replace(/\s*,\s*/g, ','),
    language: codeParam(input, 'language'),
    time_range: timeRangeParam(input)?.name,
  });
  // The limiter refuses an Accept header that leaves out HTML.
  return {method: 'GET', url, headers: {accept: 'application/json, text/html;q=0.5'}, purpose: 'search'};
}

function refusal(reply: HttpReply): Interpretation {
  if (reply.status === 403) {
    const advice = 'Add json to search.formats in the instance’s settings.yml.';
    return failure('needs-setup', 'This SearXNG instance refuses to answer in JSON (403).', advice);
  }
  const result = serviceFailure(SEARXNG, reply, readJson(reply, Refusal)?.error);
  if (reply.status !== 429) return result;
  return {...result, advice: 'Its limiter allows four JSON requests an hour. Use an instance with the limiter off.'};
}

/** These run beside every general search, and their silence says nothing about the web. */
const NOT_WEB_ENGINES = /^(?:wiki\w+|currency|dictzone|lingva|mymemory.*|ddg definitions)$/;

/** Whether an engine searched, and so "nothing" is an answer. The engines that did are named only in a header. */
function anyEngineAnswered(reply: HttpReply, input: ConnectorInput, down: unknown[]): boolean {
  const timing = reply.headers['server-timing'];
  const engines = timing
    ? [...timing.matchAll(/total_\d+_([^;]+);/g)]
        .map(([, engine = '']) => engine)
        .filter(engine => !NOT_WEB_ENGINES.test(engine))
    : textParam(input, 'engines')?.split(/\s*,\s*/);
  // An instance runs several unless told otherwise.
  return engines ? engines.some(engine => !down.includes(engine)) : down.length < 2;
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const {now} = input;
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return refusal(reply);
  const down = body.unresponsive_engines.map(([engine, why]) => `${engine} (${why})`);
  const names = body.unresponsive_engines.map(([engine]) => engine);
  if (down.length && !body.results.length && !anyEngineAnswered(reply, input, names)) {
    return failure(
      down.every(engine => /too many requests/i.test(engine)) ? 'throttled' : 'service-down',
      `SearXNG has no results, but these engines did not answer: ${down.join(', ')}.`,
      'Wait for the engines to recover, or choose others.',
    );
  }
  const hits = hitsOf(body.results, Result, ({url, title, content, publishedDate, engines}) => ({
    url,
    title,
    excerpt: content,
    publishedAt: readDate(publishedDate, {now}),
    details: {engines},
  }));
  return noting(listed(SEARXNG.name, hits), down.length > 0 && `Engines that did not answer: ${down.join(', ')}.`);
}

export const searxngConnector = oneRequest(request, interpret);
