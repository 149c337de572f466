import {describe, expect, test} from 'vitest';
import {z} from 'zod';
import {PROTOCOLS} from '../../../zero-schema/enrich/prompts/models.ts';
import {previewConversation} from '../../http/converse.ts';
import {answer, fire, inputFor, KEY} from '../shared/testing/loopback.ts';
import {modelConnector} from './model.ts';
import {fitsStrictMode, jsonSchemaOf} from './structure.ts';
import {REPLIES, USAGE} from './testing/protocols.ts';

const models = JSON.stringify([
  {id: 'small', inputPrice: 1, outputPrice: 5},
  {id: 'large', inputPrice: 10, outputPrice: 50},
]);
const outputs = JSON.stringify([
  {name: 'Year founded', type: 'number'},
  {name: 'Kind', type: 'select', choices: ['Trust', 'Company']},
  {name: 'Gives grants', type: 'checkbox'},
  {name: 'Last report', type: 'date'},
  {name: 'Report', type: 'url'},
]);
const FIELDS = {'Year founded': 1921, Kind: 'Trust', 'Gives grants': false, 'Last report': '2026-03-31', Report: null};
const preview = (params, changes = {}) =>
  previewConversation(modelConnector.converse(inputFor({params: {models, prompt: 'Hi', ...params}, ...changes})));

describe.each(PROTOCOLS)('over the %s protocol', protocol => {
  const replies = REPLIES[protocol];
  const base = {protocol, models, prompt: 'Describe "Thornmeade".\nBe brief.'};
  const ask = ({body, status}, params = {}, hasKey = true) =>
    fire('model', [answer(body, status, {'retry-after': '7'})], {params: {...base, ...params}, want: 'text', hasKey});

  test('sends the previewed body, and records tokens and cost', async () => {
    const params = {model: 'large', maxTokens: '200'};
    const result = await ask(replies.says(' A trust.\nIt gives. '), params);
    const [{url, headers, json}] = result.requests;
    expect(JSON.stringify(json)).toBe(preview({...base, ...params}).request.body);
    expect(json).toEqual({model: 'large', max_tokens: 200, messages: [{role: 'user', content: base.prompt}]});
    expect([url.pathname, headers['x-api-key'], headers.authorization]).toEqual(
      protocol === 'anthropic'
        ? ['/v1/messages', KEY, undefined]
        : ['/v1/chat/completions', undefined, `Bearer ${KEY}`],
    );
    expect(result).toMatchObject({
      outcome: 'found',
      items: [{url: '', excerpt: 'A trust.\nIt gives.'}],
      facts: {model: 'large', tokens: USAGE, cost: 0.027},
      credits: 1,
    });
  });

  test('sends no credentials to a server that needs none', async () => {
    const [{headers}] = (await ask(replies.says('Yes'), {}, false)).requests;
    expect([headers['x-api-key'], headers.authorization]).toEqual([undefined, undefined]);
  });

  test.each([JSON.stringify(FIELDS), `\`\`\`json\n${JSON.stringify(FIELDS)}\n\`\`\``])(
    'reads typed outputs',
    async text => {
      const {items, requests} = await ask(replies.says(text), {outputs});
      const {output_config, response_format} = requests[0].json;
      const {schema} = protocol === 'anthropic' ? output_config.format : response_format.json_schema;
      expect(schema).toMatchObject({required: Object.keys(FIELDS), additionalProperties: false});
      expect(items[0].details.answers).toEqual({...FIELDS, 'Year founded': '1921', 'Gives grants': 'No', Report: ''});
    },
  );

  test.each([
    ['throttled', 'rate_limited', 'throttled', 0],
    ['overloaded', 'rate_limited', 'model-overloaded', 0],
    ['refused', 'error', 'model-refused', 1],
    ['truncated', 'error', 'model-truncated', 1],
    ['bad-key', 'error', 'bad-key', 0],
    ['no-credit', 'error', 'no-credit', 0],
    ['no-model', 'error', 'needs-setup', 0],
  ])('tells %s from other failures', async (trouble, outcome, cause, credits) => {
    const result = await ask(replies[trouble], {outputs});
    expect(result).toMatchObject({outcome, cause, credits, items: [], retryAfterSeconds: 7});
    expect(result.facts?.tokens).toEqual(credits ? USAGE : undefined);
  });

  test.each([
    ['prose', 'It was founded in 1921.', 'not JSON'],
    ['a wrong type', JSON.stringify({...FIELDS, 'Year founded': 'long ago'}), '“Year founded” must be a number.'],
    ['a choice not offered', JSON.stringify({...FIELDS, Kind: 'Club'}), 'Kind'],
    ['a script for a link', JSON.stringify({...FIELDS, Report: 'javascript:alert(1)'}), 'Report'],
    ['a missing field', JSON.stringify({...FIELDS, 'Gives grants': undefined}), '“Gives grants” is missing.'],
  ])('calls %s an invalid structure, and says where', async (_, text, named) => {
    const result = await ask(replies.says(text), {outputs});
    expect(result).toMatchObject({cause: 'model-invalid', reason: expect.stringContaining(named), items: []});
  });

  test('finds nothing when the model knows nothing', async () => {
    const nulls = JSON.stringify(Object.fromEntries(Object.keys(FIELDS).map(name => [name, null])));
    expect(await ask(replies.says(nulls), {outputs})).toMatchObject({outcome: 'not_found', items: []});
    expect(await ask(replies.says(' '))).toMatchObject({outcome: 'not_found', items: []});
  });

  test("cannot read the other protocol's reply", async () => {
    const other = REPLIES[protocol === 'openai' ? 'anthropic' : 'openai'];
    expect(await ask(other.says('Hello'))).toMatchObject({outcome: 'error', cause: 'unreadable'});
  });
});

test.each([
  ['https://llm.example', 'https://llm.example/v1/chat/completions'],
  ['https://llm.example/v1/', 'https://llm.example/v1/chat/completions'],
  ['https://llm.example/api/v1/chat/completions', 'https://llm.example/api/v1/chat/completions'],
  ['https://llm.example/v1beta/openai', 'https://llm.example/v1beta/openai/chat/completions'],
])('reads the address %s', (baseUrl, url) => {
  expect(preview({protocol: 'openai'}, {baseUrl}).request.url).toBe(url);
});

test.each([
  [{prompt: ' '}, 'bad-input'],
  [{maxTokens: 'plenty'}, 'bad-input'],
  [{outputs: '[{'}, 'bad-input'],
  [{model: 'unlisted'}, 'needs-setup'],
  [{models: '[]'}, 'needs-setup'],
])('sends nothing with %o', (params, cause) => {
  expect(preview(params).interpretation).toMatchObject({cause, credits: 0});
});

const sent = (params, changes = {}) => JSON.parse(preview(params, changes).request.body);

test.each([
  ['https://api.openai.com', 'small', 'max_completion_tokens'],
  ['https://acme.openai.azure.com/openai/v1', 'small', 'max_completion_tokens'],
  ['https://gateway.example', 'gpt-5-mini', 'max_completion_tokens'],
  ['https://gateway.example', 'gpt-oss:20b', 'max_tokens'],
])('names the limit as %s expects for %s', (baseUrl, id, name) => {
  const models = JSON.stringify([{id, inputPrice: 0, outputPrice: 0}]);
  expect(Object.keys(sent({protocol: 'openai', models}, {baseUrl})).filter(key => key.startsWith('max_'))).toEqual([
    name,
  ]);
});

test('asks OpenAI for a strict schema, in formats that it takes', () => {
  const {strict, schema} = sent({protocol: 'openai', outputs}).response_format.json_schema;
  expect([strict, JSON.stringify(schema).match(/"format":"\w+"/g)]).toEqual([true, ['"format":"date"']]);
  expect(fitsStrictMode(jsonSchemaOf(z.object({list: z.array(z.object({note: z.string().optional()}))})))).toBe(false);
});

test('asks Anthropic for twenty outputs with sixteen unions, and reads those left out as unknown', async () => {
  const names = Array.from({length: 20}, (_, at) => `Field ${at}`);
  const params = {
    protocol: 'anthropic',
    models,
    prompt: 'Hi',
    outputs: JSON.stringify(names.map(name => ({name, type: 'number'}))),
  };
  const {body} = REPLIES.anthropic.says(JSON.stringify(Object.fromEntries(names.slice(0, 18).map(name => [name, 1]))));
  const {requests, items} = await fire('model', [answer(body)], {params, want: 'text'});
  expect(JSON.stringify(requests[0].json.output_config).match(/"null"/g)).toHaveLength(16);
  expect(items[0].details.answers).toMatchObject({'Field 17': '1', 'Field 18': ''});
});

test('tells a spending limit from a bad query', async () => {
  const error = {type: 'invalid_request_error', message: 'You have reached your specified API usage limits.'};
  const result = await fire('model', [answer({error}, 400)], {params: {models, prompt: 'Hi'}});
  expect(result).toMatchObject({cause: 'no-credit', credits: 0, advice: expect.stringContaining('Raise the limit')});
});
