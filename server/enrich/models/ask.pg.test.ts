import {afterAll, describe, expect, test} from 'vitest';
import {z} from 'zod';
import {PROTOCOLS} from '../../../zero-schema/enrich/prompts/models.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {startApp} from '../../testing/app.ts';
import {askModel, findModel} from './ask.ts';
import {startMockModel} from './testing/mock-model.ts';

const {services, sql, team} = await startApp();
const mock = await startMockModel();
afterAll(mock.close);

const modelOf = (workspaceId: string) => inTransaction(services, work => findModel(work, workspaceId));
const question = {
  system: ['Spine', 'Skills'],
  messages: [{role: 'user', content: 'Score it'}],
  maxTokens: 50,
  errand: {purpose: 'test'},
} as const;
const schema = z.object({score: z.number().max(100)});

test('a workspace has no model until one is set up', async () => {
  expect(await modelOf((await team()).workspaceId)).toBeUndefined();
});

describe.each(PROTOCOLS)('%s', async protocol => {
  const {workspaceId} = await team();
  await mock.useIn(sql, workspaceId, protocol);
  const model = await modelOf(workspaceId);
  function ask(reply, more = {}) {
    mock.answerWith(() => reply);
    return askModel(services, model, {...question, ...more});
  }

  test('gives a checked value with its cost', async () => {
    expect(await ask({score: 80}, {schema})).toMatchObject({ok: true, value: {score: 80}, cost: 0.0027});
    const {system, body, schema: sent} = mock.asked.at(-1);
    expect(system).toBe('Spine\n\nSkills');
    expect(body.includes('cache_control')).toBe(protocol === 'anthropic');
    expect(sent.properties).toEqual({score: {type: 'number'}});
  });

  test('leaves room to think, and sends a server without a key two questions at once', async () => {
    let [out, most] = [0, 0];
    mock.answerWith(async () => {
      most = Math.max(most, ++out);
      await new Promise(resolve => setTimeout(resolve, 150));
      out--;
      return 'OK';
    });
    const answers = await Promise.all([1, 2, 3, 4, 5].map(() => askModel(services, model, question)));
    expect([answers.every(({ok}) => ok), most]).toEqual([true, 2]);
    expect(JSON.parse(mock.asked.at(-1).body).max_tokens).toBe(5050);
  });

  test.each([
    [{score: 101}, {schema}, 'model-invalid'],
    [{trouble: 'overloaded'}, {}, 'model-overloaded'],
    [{trouble: 'throttled'}, {}, 'throttled'],
    [{trouble: 'refused'}, {}, 'model-refused'],
    [{trouble: 'truncated'}, {schema}, 'model-truncated'],
    ['Hello', {modelId: 'unlisted'}, 'needs-setup'],
  ])('reports %o', async (reply, more, cause) => {
    expect(await ask(reply, more)).toMatchObject({ok: false, cause});
  });
});
