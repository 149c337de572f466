import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {ACCEPT_JSON, BEARER_KEY, oneRequest} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {noting} from '../shared/hits.ts';
import {pageText} from '../shared/page-text.ts';
import {addressParam, endpoint} from '../shared/params.ts';
import {maybe, maybeText, readJson} from '../shared/reply.ts';

const JINA = {name: 'Jina', keyed: true};

const Body = z.object({
  data: z.object({
    url: z.string(),
    finalUrl: maybeText,
    title: maybeText,
    description: maybeText,
    content: maybeText,
    publishedTime: maybeText,
    warning: maybeText,
    httpStatus: maybe(z.number()),
  }),
});
const Refusal = z.object({message: maybeText, retryAfter: maybe(z.number())});

function request(input: ConnectorInput): OutboundRequest {
  return {
    method: 'GET',
    url: endpoint(input, `/${addressParam(input)}`),
    headers: {...ACCEPT_JSON, 'x-retain-images': 'none'},
    purpose: 'read',
    key: input.hasKey ? BEARER_KEY : undefined,
    timeoutMs: 45_000,
  };
}

function refusal(reply: HttpReply, {hasKey}: ConnectorInput): Interpretation {
  const {message, retryAfter} = readJson(reply, Refusal) ?? {};
  if (message?.includes('could not be resolved')) return failure('dns', saying('Jina found no such domain', message));
  if (!hasKey && [401, 403].includes(reply.status)) {
    const reason = saying('Jina does not serve this network without a key', message);
    return failure('needs-setup', reason, 'Add a Jina key in the connector settings.');
  }
  const result = {...serviceFailure(JINA, reply, message), retryAfterSeconds: retryAfter};
  if (reply.status === 402) return {...result, advice: 'Top up the key, or remove it: Jina also works without one.'};
  if (reply.status === 451)
    return {...result, advice: 'Jina has closed this domain to callers without a key. Add one.'};
  return result;
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const data = readJson(reply, Body)?.data;
  if (!data || !isSuccess(reply.status)) return refusal(reply, input);
  const warning = data.warning ?? '';
  const warnedStatus = /returned error (\d{3})/.exec(warning)?.[1];
  if (!warnedStatus && /captcha/i.test(warning)) return failure('blocked', 'The page showed Jina a CAPTCHA.');
  // An HTTP date here is when the file last changed, not when the text was published.
  const published = data.publishedTime?.endsWith(' GMT') ? undefined : data.publishedTime;
  const page = pageText(JINA.name, {
    url: data.finalUrl || data.url,
    status: warnedStatus ? Number(warnedStatus) : data.httpStatus,
    title: data.title,
    description: data.description,
    markdown: data.content,
    publishedAt: readDate(published, {now: input.now}),
  });
  return noting(page, ...warning.split('\n'));
}

export const jinaConnector = oneRequest(request, interpret);
