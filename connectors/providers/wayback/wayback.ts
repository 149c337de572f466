import {z} from 'zod';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {ACCEPT_JSON, type Steps, severalRequests} from '../shared/define.ts';
import {isSuccess, serviceFailure} from '../shared/failure.ts';
import {listed, nothing} from '../shared/hits.ts';
import {addressParam, endpoint, textParam, Unsendable} from '../shared/params.ts';
import {maybe, maybeText, readJson} from '../shared/reply.ts';

const WAYBACK = {name: 'The Wayback Machine', keyed: false};

const Snapshot = z.object({url: z.string(), timestamp: maybeText, status: maybeText, available: maybe(z.boolean())});
const Body = z.object({url: maybeText, archived_snapshots: z.object({closest: Snapshot.optional()})});

function request(input: ConnectorInput, address: string, purpose: string): OutboundRequest {
  const date = textParam(input, 'date');
  if (date && !/^\d{4}(?:-?\d\d){0,2}$/.test(date))
    throw new Unsendable(`Write the date as YYYY-MM-DD, not “${date}”.`);
  const url = endpoint(input, '/wayback/available', {url: address, timestamp: date?.replaceAll('-', '')});
  return {method: 'GET', url, headers: ACCEPT_JSON, purpose};
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return serviceFailure(WAYBACK, reply);
  const copy = body.archived_snapshots.closest;
  if (!copy || copy.available === false) {
    return nothing('The Wayback Machine listed no copy. It sometimes says so of archived pages, so this is no proof.');
  }
  if (Number(copy.status) >= 400) return nothing(`The nearest archived copy is of an error page (${copy.status}).`);
  const archivedAt = readDate(copy.timestamp, {now});
  const day = archivedAt ? ` from ${archivedAt.slice(0, 10)}` : '';
  return listed(WAYBACK.name, [
    {
      url: copy.url,
      title: `Copy of ${shortUrl(body.url ?? 'the page')}${day}`,
      publisher: 'Internet Archive',
      confidence: 90,
      reasons: ['An archived copy of this address'],
      details: {archivedAt},
    },
  ]);
}

function* steps(input: ConnectorInput): Steps {
  const address = addressParam(input);
  const first = interpret(yield request(input, address, 'look-up'), input);
  if (first.outcome !== 'not_found') return first;
  // The archive often misses a page under one spelling and has it under the other.
  return interpret(yield request(input, address.replace(/^https?:\/\//, ''), 'look-up without the scheme'), input);
}

export const waybackConnector = severalRequests(steps, interpret);
