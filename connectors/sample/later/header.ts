import type {OutboundRequest} from '../../connector.ts';

/** The sample web keeps no state, so a request says which month it wants. */
export const LATER_HEADER = 'x-sample-month-later';

export const aMonthLater = (request: OutboundRequest): OutboundRequest =>
  URL.parse(request.url)?.hostname.endsWith('.example')
    ? {...request, headers: {...request.headers, [LATER_HEADER]: '1'}}
    : request;
