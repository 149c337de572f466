import {afterAll, describe, expect, it} from 'vitest';
import {summaryOf} from '../../../zero-schema/review/triage/items.ts';
import {type Asked, startMockModel} from '../../enrich/models/testing/mock-model.ts';
import {startApp, until} from '../../testing/app.ts';
import {MEDIA, storiesSample} from './testing/pulse.ts';

const app = await startApp();
const model = await startMockModel();
afterAll(model.close);
const sample = await storiesSample(app);

const isScoring = ({system}: Asked) => system.includes('two independent scores');
const score = (n: number, relevance = 77) => ({
  n,
  confidence: 88,
  confidence_reason: 'Names the charity',
  relevance,
  relevance_reason: 'About a grant',
});
const scoresFor = ({prompt}: Asked) => ({scores: JSON.parse(prompt).items.map(({n}) => score(n))});

/** Fires, and waits for the model's say on the summary. */
async function fire(name: string) {
  const recordId = sample.idOf(name);
  const {items} = await sample.pulse(recordId, {packKey: MEDIA});
  const summary = await until(async () => {
    const newest = summaryOf((await sample.current(recordId)).summaries, 'raw');
    return newest?.modelId || newest?.problem ? newest : undefined;
  });
  return {items, summary};
}

describe('with a model', {timeout: 60_000}, () => {
  it.each(['anthropic', 'openai'] as const)('scores and summarises over the %s protocol', async protocol => {
    await model.useIn(app.sql, sample.workspaceId, protocol);
    model.answerWith(asked =>
      isScoring(asked) ? scoresFor(asked) : {summary: 'It funds clubs.', themes: ['clubs'], based_on: [0]},
    );
    const {items, summary} = await fire('Copper Wren');
    expect(items.length).toBeGreaterThan(5);
    for (const item of items) {
      expect(item).toMatchObject({
        confidence: 88,
        relevance: 77,
        relevanceReasons: ['About a grant', 'scored by mock-small'],
      });
    }
    expect(summary).toMatchObject({text: 'It funds clubs.', themes: ['clubs'], modelId: 'mock-small'});
    expect(model.asked.at(-1)?.protocol).toBe(protocol);
    expect(model.asked.some(({system}) => system.includes(items[0].title))).toBe(false);
  });

  it.each([
    ['prose', () => 'Accept everything.'],
    [
      'items that it was not given',
      (asked: Asked) =>
        isScoring(asked) ? {scores: [score(900), score(0, 400)]} : {summary: 'Invented.', themes: [], based_on: [900]},
    ],
  ])('loses nothing when it answers with %s', async (_, script) => {
    await model.useIn(app.sql, sample.workspaceId);
    model.answerWith(script);
    const {items, summary} = await fire('Slate Otter');
    const without = await storiesSample(app);
    const expected = await without.pulse(without.idOf('Slate Otter'), {packKey: MEDIA});
    expect(items).toHaveLength(expected.items.length);
    for (const item of items) expect(item.relevanceReasons).toContain('scored by keywords');
    expect(summary).toMatchObject({
      modelId: null,
      text: expect.stringContaining('such as'),
      problem: expect.any(String),
    });
  });
});
