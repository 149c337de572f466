import {describe, expect, test} from 'vitest';
import {rorOrganisation} from './testing/invented-replies.ts';
import {answer, fire} from './testing/loopback.ts';

describe('ProPublica', () => {
  const organization = {
    ein: 12345678,
    name: 'THE MEADE FUND',
    city: 'SALEM',
    state: 'MA',
    ntee_code: 'T22',
    income_amount: 0,
  };

  test('searches within the state, without signs that are operators', async () => {
    const {requests} = await fire('propublica', [answer({organizations: []})], {
      name: 'The "A+" Fund, Inc.',
      params: {region: 'Ohio'},
    });
    expect(Object.fromEntries(requests[0].url.searchParams)).toEqual({q: 'A Fund', 'state[id]': 'OH'});
  });

  test('takes a 404 in JSON for no match, and one in HTML for a wrong address', async () => {
    expect(await fire('propublica', [answer({total_results: 0}, 404)])).toMatchObject({outcome: 'not_found'});
    expect(await fire('propublica', [answer('<h1>Not here</h1>', 404)])).toMatchObject({cause: 'needs-setup'});
  });

  test('an EIN settles it, and one that is unknown falls back on the name', async () => {
    const params = {number: '01-2345678'};
    const known = await fire('propublica', [answer({organization})], {params});
    expect(known.requests[0].url.pathname).toBe('/nonprofits/api/v2/organizations/012345678.json');
    expect(known.items).toMatchObject([{value: '012345678', confidence: 99}]);
    const unknown = answer({organization: {ein: 12345678, name: 'Unknown Organization'}});
    const searched = await fire('propublica', [unknown, answer({organizations: []})], {params});
    expect(searched).toMatchObject({outcome: 'not_found', requests: [{}, {}]});
  });

  test.each([
    ['NTEE_CD', 'Philanthropy and grantmaking: private grantmaking foundations (T22)'],
    ['INCOME_AMT', '0'],
  ])('reads %s from the matched entry', async (column, value) => {
    const {items} = await fire('propublica', [answer({organization})], {params: {id: '012345678', column}});
    expect(items).toMatchObject([{value, quote: expect.stringContaining('ProPublica, EIN 012345678, 2026-06-15')}]);
  });
});

describe('ROR', () => {
  test('a refusal inside a 200 is an error', async () => {
    expect(await fire('ror', [answer({errors: ['query is illegal']})])).toMatchObject({
      outcome: 'error',
      cause: 'bad-query',
    });
  });

  test('a name is sent as plain words, and the country tells namesakes apart', async () => {
    const at = (id, country_name) =>
      rorOrganisation(id, 'Wren Institute', {locations: [{geonames_details: {country_name}}]});
    const reply = answer({items: [at('0aaaaaa11', 'Canada'), at('0bbbbbb22', 'Ireland')]});
    const {items, requests} = await fire('ror', [reply], {name: 'Wren Institute (OR:*)', params: {country: 'IE'}});
    expect(requests[0].url.searchParams.get('query')).toBe('Wren Institute or');
    expect(items[0].value).toBe('https://ror.org/0bbbbbb22');
  });

  test('gives the matched entry’s website, and looks up nothing but a ROR ID', async () => {
    const entry = rorOrganisation('0aaaaaa11', 'Wren Institute', {links: [{type: 'website', value: 'wren.example'}]});
    const ask = id => fire('ror', [answer(entry)], {want: 'register-website', params: {id, column: 'Website'}});
    expect((await ask('https://ror.org/0aaaaaa11')).items).toMatchObject([{value: 'https://wren.example/'}]);
    expect(await ask('see notes')).toMatchObject({cause: 'bad-input', requests: []});
  });
});

describe('a reconciliation service', () => {
  const name = 'A & B = "C"';

  test.each([[undefined], [['0.1', '0.2']]])('of versions %j gets a form with one query', async versions => {
    const replies = [answer({name: 'Trusts', versions}), answer({q0: {result: []}})];
    const {requests} = await fire('reconcile', replies, {name, params: {type: 'charity'}});
    expect(requests[1].headers['content-type']).toBe('application/x-www-form-urlencoded');
    expect(JSON.parse(new URLSearchParams(requests[1].sent).get('queries'))).toEqual({
      q0: {query: name, type: 'charity', limit: 5},
    });
  });

  test('of version 1.0 gets JSON at /match', async () => {
    const manifest = {name: 'Trusts', versions: ['1.0-draft'], view: {url: 'https://trusts.example/{id}'}};
    const results = [{candidates: [{id: '7', name: 'Thornmeade Trust'}]}];
    const {requests, items} = await fire('reconcile', [answer(manifest), answer({results})]);
    expect(requests[1].url.pathname).toBe('/match');
    expect(requests[1].json).toEqual({
      queries: [{conditions: [{matchType: 'name', propertyValue: 'Thornmeade Trust'}], limit: 5}],
    });
    expect(items).toMatchObject([{value: '7', url: 'https://trusts.example/7'}]);
  });

  test('is not believed on its score, and its links must be web addresses', async () => {
    const result = [
      {id: 'javascript:1', name: 'Something Else', score: 100, match: true, type: [{id: 'c', name: 'Charity'}]},
    ];
    const {items, base} = await fire('reconcile', [answer({name: 'Trusts'}), answer({q0: {result}})]);
    expect(items).toMatchObject([{confidence: 70, url: `${base}/`}]);
  });
});
