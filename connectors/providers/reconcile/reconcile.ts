import {z} from 'zod';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import {identityAsked} from '../../../zero-schema/enrich/registers/clues.ts';
import {NOBODY} from '../../../zero-schema/enrich/registers/identity.ts';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {type Cited, matchesFound} from '../../extractors/registers/answers.ts';
import {rank, soughtOf} from '../../extractors/registers/rank.ts';
import {ACCEPT_JSON, postJson, type Steps, severalRequests} from '../shared/define.ts';
import {isSuccess, serviceFailure} from '../shared/failure.ts';
import {endpoint, limitParam, textParam} from '../shared/params.ts';
import {asOf, nameAsked} from '../shared/registers.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';

const SERVICE = {name: 'The reconciliation service', keyed: false};
const PURPOSE = 'reconciliation';
/** The service may know a name that it does not show, so its own verdict earns a look, but no rule's acceptance. */
const VOUCHED_FOR = 70;

/** Version 0.1 has no `versions`. */
const Manifest = z.object({
  name: z.string(),
  versions: maybe(z.array(z.string())),
  view: maybe(z.object({url: z.string()})),
});
type Manifest = z.infer<typeof Manifest>;

const Candidate = z.object({
  id: z.union([z.string().min(1), z.number().transform(String)]),
  name: z.string(),
  description: maybeText,
  score: maybe(z.number()),
  match: maybe(z.boolean()),
  type: maybe(
    z.array(z.union([z.string(), z.object({id: z.string(), name: maybeText}).transform(type => type.name ?? type.id)])),
  ),
});

const Body = z.union([
  z.object({results: z.array(z.object({candidates: entries}))}).transform(({results}) => results[0]?.candidates),
  z.record(z.string(), z.object({result: entries})).transform(batch => Object.values(batch)[0]?.result),
]);

function addressOf(id: string, manifest: Manifest | undefined, fallback: string): string {
  const template = manifest?.view?.url ?? '{{id}}';
  const slot = /\{\{id\}\}|\{id\}/g;
  const url = template.replace(slot, () =>
    template.search(slot) === 0 ? id : encodeURIComponent(id).replaceAll('%2F', '/'),
  );
  return isWebUrl(url) ? url : fallback;
}

function interpret(reply: HttpReply, input: ConnectorInput, manifest?: Manifest): Interpretation {
  const listed = readJson(reply, Body);
  if (!listed || !isSuccess(reply.status)) return serviceFailure(SERVICE, reply);
  const service = manifest?.name.slice(0, 100) ?? SERVICE.name;
  const candidates = listed.flatMap(each => Candidate.safeParse(each).data ?? []).slice(0, 50);
  if (listed.length > 0 && candidates.length === 0) return serviceFailure(SERVICE, reply);
  const cited = candidates.map(({id, name, description, score, type, match}): Cited & {isVouchedFor: boolean} => ({
    id,
    identity: {...NOBODY, names: [name], numbers: [id]},
    url: addressOf(id, manifest, reply.url),
    citation: asOf(service, input),
    facts: Object.entries({
      Description: description,
      Type: type?.join(', '),
      'Its own score': score?.toString(),
    }).flatMap(([label, value]) => (value ? {column: label, label, value} : [])),
    isVouchedFor: match === true,
  }));
  const matches = rank(soughtOf(identityAsked(input)), cited, {keepsAll: true, most: cited.length}).map(match =>
    match.entry.isVouchedFor
      ? {
          ...match,
          confidence: Math.max(match.confidence, VOUCHED_FOR),
          reasons: [...match.reasons, 'The service calls it a match'],
        }
      : match,
  );
  return matchesFound(
    service,
    matches.sort((a, b) => b.confidence - a.confidence),
  );
}

function query(input: ConnectorInput, name: string, {versions = ['0.1']}: Manifest): OutboundRequest {
  const shared = {type: textParam(input, 'type'), limit: limitParam(input, 5, 25)};
  if (!versions.some(version => version.startsWith('0.'))) {
    const queries = [{conditions: [{matchType: 'name', propertyValue: name}], ...shared}];
    return {...postJson(endpoint(input, '/match'), {queries}), purpose: PURPOSE};
  }
  return {
    method: 'POST',
    url: endpoint(input, ''),
    headers: {...ACCEPT_JSON, 'content-type': 'application/x-www-form-urlencoded'},
    body: new URLSearchParams({queries: JSON.stringify({q0: {query: name, ...shared}})}).toString(),
    purpose: PURPOSE,
  };
}

function* steps(input: ConnectorInput): Steps {
  const name = nameAsked(input);
  const described = yield {method: 'GET', url: endpoint(input, ''), headers: ACCEPT_JSON, purpose: 'manifest'};
  const manifest = readJson(described, Manifest);
  if (!manifest || !isSuccess(described.status)) return serviceFailure(SERVICE, described);
  return interpret(yield query(input, name, manifest), input, manifest);
}

/** Any service that speaks the Reconciliation Service API, in version 0.1, 0.2 or the draft of 1.0. */
export const reconcileConnector = severalRequests(steps, interpret);
