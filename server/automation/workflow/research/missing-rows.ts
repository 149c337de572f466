import {isAvoided} from '../../../../zero-schema/automation/workflow/constraints.ts';
import {
  type Fact,
  hitsOf,
  type ResearchSource,
  type TrialRun,
} from '../../../../zero-schema/automation/workflow/research.ts';
import type {Forecast} from '../../../../zero-schema/automation/workflow/workflow.ts';
import {CATALOGUE, type ConnectorId, canFind} from '../../../../zero-schema/catalogue.ts';
import {counted} from '../../../../zero-schema/core/words.ts';
import {stepCredits} from '../../../../zero-schema/enrich/fires/chain.ts';
import {setupNeed} from '../../../../zero-schema/enrich/fires/readiness.ts';
import type {SheetRecord} from '../../../../zero-schema/schema.ts';
import {fieldOf} from '../../../../zero-schema/sheets/fields/fields.ts';
import {bundleKeyOf, type Pack, type Step} from '../../../../zero-schema/sheets/targets/pack.ts';
import {MOST_ROWS} from '../gaps.ts';
import {type ObservedIssue, takeFirst} from '../issues.ts';
import {type Outline, openRowsAmong} from '../look.ts';
import {fireOn} from '../technical.ts';
import {readSource, WEB_SEARCHES} from './look-up.ts';
import {type Notebook, note, recentTrials} from './notebook.ts';
import {answerKey, type Bench, otherQueries, runTrial, spread, TRIAL_ROWS, templateOf, trialKey} from './trial.ts';

const NEW_TRIALS = 3;
const LEAST_CONFIDENCE = 50;
const CITED = 3;

/** Rows on which a pack's chain has tried all that it may, and found nothing. */
export type DeadEnd = {bench: Bench; ids: string[]; forecast: Forecast};

export async function deadEndOf(notebook: Notebook, pack: Pack, ids: string[], forecast: Forecast): Promise<DeadEnd> {
  const {sql} = notebook.turn.services;
  const records: SheetRecord[] = [];
  for await (const {record} of openRowsAmong(sql, notebook.outline, spread(ids, TRIAL_ROWS))) records.push(record);
  const score: Bench['score'] = async ({id}, items) => {
    const known = await sql<{answer: string}[]>`
      select coalesce(value, url) as answer from items where record_id = ${id} and pack_key = ${pack.key}`;
    const seen = new Set(known.map(({answer}) => answerKey(pack, answer)));
    const item = items.find(
      ({value, url, confidence = 0}) => confidence >= LEAST_CONFIDENCE && !seen.has(answerKey(pack, value ?? url)),
    );
    if (!item) return {answer: '', isHit: false};
    return {answer: item.value ?? item.url, isHit: !(await readSource(notebook, item.url)).isDead};
  };
  return {bench: {pack, key: 'missing', records, score}, ids, forecast};
}

/** A way of asking as a step of the pack: the one that it has outside its chain, or else a new one. */
export function asStep({steps}: Pack, connector: ConnectorId, params: Step['params']): Step {
  const same = steps.find(step => step.connector === connector && templateOf(step) === templateOf({params}));
  if (same) return same;
  const isTaken = (id: string): boolean => steps.some(step => step.id === id);
  if (!isTaken(connector)) return {id: connector, connector, params, inChain: false};
  let number = 2;
  while (isTaken(`${connector}-${number}`)) number++;
  return {
    id: `${connector}-${number}`,
    connector,
    label: `${CATALOGUE[connector].label} ${number}`,
    params,
    inChain: false,
  };
}

/** Free ones first, and another connector before another template. */
function alternatives({setup, workflow}: Outline, pack: Pack): Step[] {
  const able = (connectors: readonly ConnectorId[]): ConnectorId[] =>
    connectors.filter(each => canFind(each, fieldOf(pack)));
  const own = pack.steps.filter(({connector}) => WEB_SEARCHES.includes(connector)).map(templateOf);
  const queries = [...new Set([...own.slice(0, 1), ...otherQueries(pack)])];
  return [
    ...able(['site', 'wikidata']).map(connector => asStep(pack, connector, {})),
    ...pack.steps.filter(step => step.params.query && !WEB_SEARCHES.includes(step.connector)),
    ...queries.flatMap(query => able(WEB_SEARCHES).map(connector => asStep(pack, connector, {query}))),
  ]
    .filter(step => !step.inChain && !setupNeed(step.connector, setup) && !isAvoided(workflow, step))
    .toSorted((a, b) => stepCredits(a) - stepCredits(b));
}

const proposalKey = ({key}: TrialRun): string => `trial ${key}`;

/** Every trial of this pack that found something and has been neither adopted nor rejected, best first. */
async function standings(notebook: Notebook, {bench}: DeadEnd): Promise<{trials: TrialRun[]; best?: TrialRun}> {
  const {workflow} = notebook.outline;
  const trials = (await recentTrials(notebook))
    .filter(({packKey, connector, params}) => {
      const step = asStep(bench.pack, connector, params);
      return packKey === bench.pack.key && !step.inChain && !isAvoided(workflow, step);
    })
    .toSorted((a, b) => hitsOf(b) / b.rows.length - hitsOf(a) / a.rows.length || a.credits - b.credits);
  const winners = trials.filter(hitsOf).map(trial => ({key: proposalKey(trial), trial}));
  const [[first]] = await takeFirst(notebook.turn, winners, 1);
  return {trials, best: first?.trial};
}

const measured = (trial: TrialRun): Fact => ({
  text: `${trial.label} found a new suggestion for ${hitsOf(trial)} of ${counted(trial.rows.length, 'missing row')}, for ${counted(trial.credits, 'credit')}.`,
});

export async function tryOnMissing(notebook: Notebook, {bench}: DeadEnd, step: Step): Promise<TrialRun | string> {
  const trial = await runTrial(notebook, bench, step);
  if (typeof trial !== 'string') await note(notebook, {facts: [measured(trial)]});
  return trial;
}

/** Runs a few trials that have not been run lately, unless an earlier one has already done better than the chain. */
export async function tryAlternatives(notebook: Notebook, deadEnd: DeadEnd): Promise<void> {
  const {trials, best} = await standings(notebook, deadEnd);
  if (best) return;
  const {bench} = deadEnd;
  const untried = alternatives(notebook.outline, bench.pack).filter(
    step => !trials.some(({key}) => key === trialKey(bench, step)),
  );
  for (const step of untried) {
    const made = notebook.page.trials.filter(({packKey}) => packKey === bench.pack.key);
    const isBegun = made.some(({key}) => key === trialKey(bench, step));
    const hasFailed = made.some(({connector, problem}) => problem && connector === step.connector);
    if (isBegun || (made.filter(({isWhole}) => isWhole).length < NEW_TRIALS && !hasFailed))
      await tryOnMissing(notebook, deadEnd, step);
  }
}

/** The pages behind a trial's hits, from whichever review ran it. */
async function sourcesOf({turn}: Notebook, {key, rows}: TrialRun): Promise<ResearchSource[]> {
  const {sql} = turn.services;
  const [found] = await sql<{sources: ResearchSource[]}[]>`
    select sources from pulse_research
    where sheet_id = ${turn.pass.sheetId} and trials @> jsonb_build_array(jsonb_build_object('key', ${key}::text))
    order by created_at desc limit 1`;
  return (found?.sources ?? []).filter(({url}) => rows.some(({answer}) => answer === url)).slice(0, CITED);
}

/** Proposes the way of asking that measured best. */
export async function proposeBest(notebook: Notebook, deadEnd: DeadEnd): Promise<ObservedIssue[]> {
  const {trials, best} = await standings(notebook, deadEnd);
  if (!best) return [];
  const {
    bench: {pack},
    forecast,
  } = deadEnd;
  const ids = deadEnd.ids.slice(0, MOST_ROWS);
  const sheetId = notebook.outline.sheet.id;
  const step = {...asStep(pack, best.connector, best.params), inChain: true};
  const steps = pack.steps.some(({id}) => id === step.id)
    ? pack.steps.map(each => (each.id === step.id ? step : each))
    : [...pack.steps, step];
  const [rows, credits] = [counted(ids.length, 'row'), ids.length * stepCredits(step)];
  const likely = Math.max(1, Math.round((ids.length * hitsOf(best)) / best.rows.length));
  const hypotheses = [
    ids.length > best.rows.length
      ? `If the other rows are like those tried, about ${likely} of the ${ids.length} would gain a suggestion.`
      : [],
    'The suggestions are right. Nobody has judged them yet.',
  ].flat();
  if (notebook.page.trials.some(({key}) => key === best.key)) await note(notebook, {hypotheses});
  const grounds = {
    question: notebook.page.question,
    sources: await sourcesOf(notebook, best),
    facts: [{text: `The chain has found nothing usable for ${rows}.`}, ...trials.slice(0, 4).map(measured)],
    hypotheses,
  };
  return [
    {
      key: proposalKey(best),
      kind: 'proposal',
      title: `Add ${best.label} to ${pack.name}`,
      detail: `In a trial it found a suggestion for ${hitsOf(best)} of ${counted(best.rows.length, 'row')} on which the chain had found none.`,
      evidence: {bundleKey: bundleKeyOf(pack), recordIds: ids, fireIds: [], grounds},
      remedy: `Add it and fire on ${rows}${credits > 0 ? `, for at most ${counted(credits, 'credit')}` : ''}`,
      ask: 'It changes the pack, for every sheet that uses it.',
      calls: [{verb: 'pack.save', args: {sheetId, pack: {...pack, steps}}}, fireOn(sheetId, pack, [step], ids)],
      forecast,
    },
  ];
}
