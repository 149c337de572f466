import type {ConnectorInput, OutboundRequest} from '../../connector.ts';
import {oneRequest} from '../shared/define.ts';
import {queryParam, timeRangeParam} from '../shared/params.ts';
import {readSerpApi, serpApiRequest} from '../shared/serpapi.ts';

function request(input: ConnectorInput): OutboundRequest {
  const range = timeRangeParam(input);
  return serpApiRequest(input, {engine: 'google_news', q: queryParam(input) + (range ? ` when:${range.days}d` : '')});
}

export const serpapiNewsConnector = oneRequest(request, (reply, {now}) => readSerpApi(reply, 'news_results', now));
