import {expect, test} from 'vitest';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {NEWS_PAGE} from '../../../zero-schema/enrich/packs/news-page.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {packOfPrompt} from '../../../zero-schema/enrich/prompts/prompt.ts';
import type {Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {findVerb} from '../../../zero-schema/verbs.ts';
import {MOCK_MODELS} from '../../enrich/models/testing/mock-model.ts';
import {proposalsFor} from './architecture.ts';

const yieldOf = (step: Step, accepted: number) => ({
  step,
  stepId: step.id,
  accepted,
  fires: 10,
  credits: 10,
  waiting: 0,
  fireIds: [],
});

test('paid steps are proposed in order of accepts per credit, and only if that differs', () => {
  const [serpapi, firecrawl] = NEWS_PAGE.steps.slice(3);
  const [{calls}] = proposalsFor('sheet', NEWS_PAGE, [yieldOf(serpapi, 2), yieldOf(firecrawl, 7)], []);
  expect(parseArgs(storePack.args, calls[0].args).pack.steps.slice(3, 5)).toEqual([firecrawl, serpapi]);
  expect(proposalsFor('sheet', NEWS_PAGE, [yieldOf(serpapi, 7), yieldOf(firecrawl, 2)], [])).toEqual([]);
});

test('a cheaper model is proposed only for a prompt whose answers are nearly all accepted', () => {
  const outputs = [{name: 'Mission', type: 'text' as const, choices: []}];
  const pack = packOfPrompt('mission', 1, {
    name: 'Mission',
    template: '{{name}}',
    outputs,
    model: 'mock-large',
    maxTokens: 100,
  });
  const [{calls, detail}] = proposalsFor('sheet', pack, [yieldOf(pack.steps[0], 10)], MOCK_MODELS);
  expect(detail).toContain('10% of what mock-large does');
  expect(parseArgs(findVerb(calls[0].verb).args, calls[0].args)).toMatchObject({prompt: {model: 'mock-small'}});
  expect(proposalsFor('sheet', pack, [yieldOf(pack.steps[0], 5)], MOCK_MODELS)).toEqual([]);
});
