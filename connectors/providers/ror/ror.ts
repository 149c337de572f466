import {z} from 'zod';
import {identityAsked} from '../../../zero-schema/enrich/registers/clues.ts';
import type {Layout} from '../../../zero-schema/enrich/registers/register.ts';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import type {Cited} from '../../extractors/registers/answers.ts';
import {rowReader} from '../../extractors/registers/layout.ts';
import {ACCEPT_JSON, type Steps, severalRequests} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {endpoint, Unsendable} from '../shared/params.ts';
import {answerFrom, asOf, nameAsked} from '../shared/registers.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';

const ROR = {name: 'ROR', keyed: false};
const ROR_ID = /^(?:(?:https?:\/\/)?ror\.org\/)?(0[a-z\d]{6}\d\d)$/i;

export const ROR_LAYOUT: Layout = {
  columns: ['ROR ID', 'Name', 'Website', 'Type', 'Status', 'Established', 'City', 'Region', 'Country', 'Other names'],
  roles: {
    id: ['ROR ID'],
    name: ['Name'],
    aliases: ['Other names'],
    website: ['Website'],
    city: ['City'],
    region: ['Region'],
    country: ['Country'],
  },
  known: null,
};

const Place = z.object({name: maybeText, country_subdivision_name: maybeText, country_name: maybeText});
const Organisation = z.object({
  id: z.string().regex(ROR_ID),
  names: z.array(z.object({value: z.string(), types: z.array(z.string())})).min(1),
  links: maybe(z.array(z.object({type: z.string(), value: z.string()}))),
  locations: maybe(z.array(z.object({geonames_details: Place}))),
  types: maybe(z.array(z.string())),
  status: maybeText,
  established: maybe(z.number()),
});
const Errors = z.object({errors: z.array(z.string())});
/** A search by affiliation wraps each organisation. */
const Item = z.union([
  Organisation,
  z.object({organization: Organisation}).transform(({organization}) => organization),
]);
const Body = z.union([z.object({items: entries}), Organisation.transform(one => ({items: [one]}))]);

function citedOf(
  {id, names, links, locations, types, status, established}: z.infer<typeof Organisation>,
  input: ConnectorInput,
): Cited {
  const {entryOf, factsOf} = rowReader(ROR_LAYOUT);
  const shown = names.find(name => name.types.includes('ror_display')) ?? names[0];
  const place = locations?.[0]?.geonames_details;
  const url = `https://ror.org/${ROR_ID.exec(id)?.[1]}`;
  const cells = [
    url,
    shown?.value,
    links?.find(({type}) => type === 'website')?.value,
    types?.join(', '),
    status,
    established?.toString(),
    place?.name,
    place?.country_subdivision_name,
    place?.country_name,
    names.flatMap(name => (name === shown ? [] : name.value)).join('; '),
  ].map(cell => cell ?? '');
  return {...entryOf(cells), url, citation: asOf(`ROR ${url.slice(-9)}`, input), facts: factsOf(cells)};
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const complaint = readJson(reply, Errors)?.errors.join(' ');
  if (reply.status === 404 && complaint) return answerFrom(ROR.name, [], input);
  if (isSuccess(reply.status) && complaint) return failure('bad-query', saying('ROR refused the query', complaint));
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return serviceFailure(ROR, reply, complaint);
  const organisations = body.items.flatMap(item => Item.safeParse(item).data ?? []);
  return answerFrom(
    ROR.name,
    organisations.map(each => citedOf(each, input)),
    input,
  );
}

function* steps(input: ConnectorInput): Steps {
  const get = (url: string, purpose: string): OutboundRequest => ({method: 'GET', url, headers: ACCEPT_JSON, purpose});
  const {id = '', column} = input.params;
  const rorId = (column ? [id] : identityAsked(input).numbers).map(text => ROR_ID.exec(text)?.[1]).find(Boolean);
  if (column && !rorId) throw new Unsendable(`“${id}” is not a ROR ID.`);
  if (rorId) {
    const known = interpret(yield get(endpoint(input, `/v2/organizations/${rorId.toLowerCase()}`), 'look-up'), input);
    if (column || known.outcome !== 'not_found') return known;
  }
  // The query goes to Elasticsearch, in whose syntax these signs and capitals are operators.
  const query = nameAsked(input)
    .replace(/[-+=&|><!(){}[\]^"~*?:\\/\s]+/g, ' ')
    .replace(/\b(?:AND|OR|NOT)\b/g, word => word.toLowerCase())
    .trim();
  return interpret(yield get(endpoint(input, '/v2/organizations', {query}), 'search'), input);
}

export const rorConnector = severalRequests(steps, interpret);
