import type {ConnectorInput, OutboundRequest} from '../../connector.ts';
import {oneRequest} from '../shared/define.ts';
import {queryParam, timeRangeParam} from '../shared/params.ts';
import {readSerpApi, serpApiRequest} from '../shared/serpapi.ts';

function request(input: ConnectorInput): OutboundRequest {
  const range = timeRangeParam(input);
  // nfpr stops Google from "correcting" an unusual name into a common word.
  return serpApiRequest(input, {engine: 'google', q: queryParam(input), nfpr: 1, tbs: range && `qdr:${range.name[0]}`});
}

export const serpapiConnector = oneRequest(request, (reply, {now}) => readSerpApi(reply, 'organic_results', now));
