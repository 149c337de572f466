import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {ACCEPT_JSON, type Steps, severalRequests} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {listed, nothing} from '../shared/hits.ts';
import {codeParam, endpoint, type Query, textParam, Unsendable} from '../shared/params.ts';
import {maybeText, readJson} from '../shared/reply.ts';
import {candidates} from './candidates.ts';
import {Entity, inLanguage} from './entity.ts';

const WIKIDATA = {name: 'Wikidata', keyed: false};
const MOST_ENTITIES = 7;

const Search = z.object({search: z.array(z.object({id: z.string(), label: maybeText, description: maybeText}))});
const Entities = z.object({entities: z.record(z.string(), Entity)});
const Refusal = z.object({error: z.object({code: z.string(), info: maybeText})});

const languageOf = (input: ConnectorInput): string => codeParam(input, 'language')?.toLowerCase() ?? 'en';

function request(input: ConnectorInput, purpose: string, query: Query): OutboundRequest {
  return {
    method: 'GET',
    url: endpoint(input, '/w/api.php', {...query, format: 'json', utf8: 1}),
    headers: ACCEPT_JSON,
    purpose,
  };
}

function refusal(reply: HttpReply): Interpretation {
  const {code, info} = readJson(reply, Refusal)?.error ?? {};
  if (code === 'no-such-entity') return nothing('Wikidata has no such entry.');
  if (code === 'maxlag' || code === 'ratelimited' || reply.status === 429) {
    const advice = 'Wait, then fire again. Wikidata allows more requests once the operator’s contact is set.';
    return failure('throttled', saying('Wikidata is limiting requests', info), advice);
  }
  if (!code || /^internal|readonly|backend/.test(code)) return serviceFailure(WIKIDATA, reply, info);
  return failure('bad-query', saying('Wikidata refused the request', info ?? code));
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  if (!isSuccess(reply.status)) return refusal(reply);
  const entities = readJson(reply, Entities)?.entities;
  if (entities) {
    const existing = Object.values(entities).filter(({missing}) => missing === undefined);
    return candidates(existing, input, languageOf(input));
  }
  const hits = readJson(reply, Search)?.search.map(({id, label, description}) => ({
    url: `https://www.wikidata.org/wiki/${id}`,
    title: label,
    excerpt: description,
    details: {entity: id},
  }));
  return hits ? listed(WIKIDATA.name, hits) : refusal(reply);
}

/** The search matches only the start of a label, so a name is tried again without "The" and "Inc.". */
const plainName = (name: string): string =>
  name.replace(/^the\s+|(?:\s+\(.*\)|,?\s+(?:inc|ltd|llc|limited|plc|g?gmbh|e\.\s?v)\.?|,\s*the)$/gi, '');

function* search(input: ConnectorInput, name: string): Steps {
  const language = languageOf(input);
  const query = {action: 'wbsearchentities', search: name, language, type: 'item', limit: MOST_ENTITIES};
  return interpret(yield request(input, 'search', query), input);
}

/** A value such as a leader is another entry, whose name takes one more request. */
function* withNames(found: Interpretation, input: ConnectorInput, languages: string): Steps {
  const ids = found.items.flatMap(({details}) => (typeof details?.entry === 'string' ? details.entry : []));
  if (!ids.length) return found;
  const reply = yield request(input, 'names', {
    action: 'wbgetentities',
    ids: ids.join('|'),
    props: 'labels',
    languages,
  });
  const entities = isSuccess(reply.status) ? readJson(reply, Entities)?.entities : undefined;
  if (!entities) return refusal(reply);
  const items = found.items.flatMap(item => {
    const name = inLanguage(entities[item.value ?? '']?.labels ?? {}, languageOf(input));
    return name ? {...item, title: name, value: name, quote: name} : [];
  });
  return items.length ? {...found, items} : nothing('Wikidata points to an entry that has no name.');
}

function* steps(input: ConnectorInput): Steps {
  const name = textParam(input, 'query') ?? input.name.trim();
  if (!name) throw new Unsendable('There is no name to look up.');
  let found = yield* search(input, name);
  if (found.outcome === 'not_found' && plainName(name) !== name) found = yield* search(input, plainName(name));
  if (found.outcome !== 'found') return found;
  const query = {
    action: 'wbgetentities',
    ids: found.items.map(({details}) => details?.entity).join('|'),
    props: 'labels|descriptions|aliases|claims|sitelinks',
    languages: [...new Set([languageOf(input), 'en', 'mul'])].join('|'),
  };
  return yield* withNames(interpret(yield request(input, 'entries', query), input), input, query.languages);
}

export const wikidataConnector = severalRequests(steps, interpret);
