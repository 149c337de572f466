import type {
  Connector,
  ConnectorInput,
  Conversation,
  HttpReply,
  Interpretation,
  OutboundRequest,
} from '../../connector.ts';
import {failure, transportFailure, withRetryAfter} from './failure.ts';
import {limitParam, Unsendable} from './params.ts';

export const ACCEPT_JSON = {accept: 'application/json'};
export const BEARER_KEY = {in: 'header', name: 'authorization', prefix: 'Bearer '} as const;

export function postJson(url: string, body: object): Pick<OutboundRequest, 'method' | 'url' | 'headers' | 'body'> {
  return {
    method: 'POST',
    url,
    headers: {...ACCEPT_JSON, 'content-type': 'application/json'},
    body: JSON.stringify(body),
  };
}

/** Like a `Conversation`, but given only the replies that arrived. */
export type Steps<Result = Interpretation> = Generator<OutboundRequest, Result, HttpReply>;

/** A connector whose requests depend on each other. A request that gets no reply ends the fire with its cause. */
export function severalRequests(steps: (input: ConnectorInput) => Steps, interpret: Connector['interpret']): Connector {
  function* converse(input: ConnectorInput): Conversation {
    try {
      // Some connectors apply the limit only to the reply, and a bad one should stop them before they ask.
      limitParam(input, 1, 1);
      const conversation = steps(input);
      let step = conversation.next();
      while (!step.done) {
        const reply = yield step.value;
        if (!reply.ok) return transportFailure(reply);
        step = conversation.next(reply);
        if (step.done) return withRetryAfter(step.value, reply, input);
      }
      return step.value;
    } catch (error) {
      if (!(error instanceof Unsendable)) throw error;
      return {...failure(error.failureCause, error.message), credits: 0};
    }
  }
  return {converse, interpret: (reply, input) => withRetryAfter(interpret(reply, input), reply, input)};
}

/** A connector made of two pure functions. */
export function oneRequest(
  request: (input: ConnectorInput) => OutboundRequest,
  interpret: Connector['interpret'],
): Connector {
  return severalRequests(function* (input) {
    return interpret(yield request(input), input);
  }, interpret);
}
