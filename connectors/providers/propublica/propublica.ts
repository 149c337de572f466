import {z} from 'zod';
import {identityAsked} from '../../../zero-schema/enrich/registers/clues.ts';
import type {Layout} from '../../../zero-schema/enrich/registers/register.ts';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import type {Cited} from '../../extractors/registers/answers.ts';
import {IRS} from '../../extractors/registers/irs.ts';
import {rowReader} from '../../extractors/registers/layout.ts';
import {stateCode} from '../../extractors/registers/places.ts';
import {ACCEPT_JSON, type Steps, severalRequests} from '../shared/define.ts';
import {isSuccess, serviceFailure} from '../shared/failure.ts';
import {endpoint, Unsendable} from '../shared/params.ts';
import {answerFrom, asOf, nameAsked} from '../shared/registers.ts';
import {entries, readJson} from '../shared/reply.ts';

const PROPUBLICA = {name: 'ProPublica', keyed: false};
const API = '/nonprofits/api/v2';

/** ProPublica republishes the IRS's file, under these names for its columns. */
const IRS_COLUMNS = {
  EIN: 'ein',
  NAME: 'name',
  SORT_NAME: 'sort_name',
  STREET: 'address',
  CITY: 'city',
  STATE: 'state',
  ZIP: 'zipcode',
  INCOME_AMT: 'income_amount',
  ASSET_AMT: 'asset_amount',
  REVENUE_AMT: 'revenue_amount',
  NTEE_CD: 'ntee_code',
  STATUS: 'exempt_organization_status_code',
  FOUNDATION: 'foundation_code',
  SUBSECTION: 'subsection_code',
  AFFILIATION: 'affiliation_code',
  RULING: 'ruling_date',
  TAX_PERIOD: 'tax_period',
};

export const PROPUBLICA_LAYOUT: Layout = {columns: Object.keys(IRS_COLUMNS), roles: IRS.roles, known: 'irs'};

const Organisation = z.looseObject({ein: z.union([z.number(), z.string()]), name: z.string()});
const Body = z.union([z.object({organization: Organisation}), z.object({organizations: entries})]);

function citedOf(given: z.infer<typeof Organisation>, input: ConnectorInput): Cited {
  const {entryOf, factsOf} = rowReader(PROPUBLICA_LAYOUT);
  const ein = String(given.ein).replace(/\D/g, '').padStart(9, '0');
  const known: Record<string, unknown> = {sort_name: given.sub_name, subsection_code: given.subseccd, ...given, ein};
  const cells = Object.values(IRS_COLUMNS).map(name =>
    ['string', 'number'].includes(typeof known[name]) ? `${known[name]}` : '',
  );
  const url = `https://projects.propublica.org/nonprofits/organizations/${ein}`;
  return {...entryOf(cells), url, citation: asOf(`ProPublica, EIN ${ein}`, input), facts: factsOf(cells)};
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  // It answers 404 when nothing matches, but in JSON, which a wrong address would not.
  if (reply.status === 404 && readJson(reply, z.object({}))) return answerFrom(PROPUBLICA.name, [], input);
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return serviceFailure(PROPUBLICA, reply);
  const listed = 'organization' in body ? [body.organization] : body.organizations;
  const known = listed
    .flatMap(each => Organisation.safeParse(each).data ?? [])
    .filter(({name}) => name !== 'Unknown Organization');
  return answerFrom(
    PROPUBLICA.name,
    known.map(each => citedOf(each, input)),
    input,
  );
}

const einIn = (text: string): string | undefined => /^\D*(\d\d)-?(\d{7})\s*$/.exec(text)?.slice(1).join('');

function* steps(input: ConnectorInput): Steps {
  const get = (url: string, purpose: string): OutboundRequest => ({method: 'GET', url, headers: ACCEPT_JSON, purpose});
  const {id, column} = input.params;
  const {numbers, region} = identityAsked(input);
  const ein = column ? einIn((id ?? '').padStart(9, '0')) : numbers.map(einIn).find(Boolean);
  if (column && !ein) throw new Unsendable(`“${id}” is not an EIN.`);
  if (ein) {
    const known = interpret(yield get(endpoint(input, `${API}/organizations/${ein}.json`), 'look-up'), input);
    if (column || known.outcome !== 'not_found') return known;
  }
  // Every word must be in the name, and quotes, plus and minus are operators.
  const q = nameAsked(input)
    .replace(/["+-]|^the\b|,? \b(?:inc|corp|llc|ltd)\.?$/gi, ' ')
    .replace(/\s+/g, ' ')
    .trim();
  return interpret(
    yield get(endpoint(input, `${API}/search.json`, {q, 'state[id]': stateCode(region)}), 'search'),
    input,
  );
}

export const propublicaConnector = severalRequests(steps, interpret);
