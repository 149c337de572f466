import type {FoundItem, Interpretation} from '../../../../connectors/connector.ts';
import {judge} from '../../../../connectors/extractors/judge/judge.ts';
import {shorten} from '../../../../connectors/providers/shared/text.ts';
import type {TrialRun} from '../../../../zero-schema/automation/workflow/research.ts';
import {CATALOGUE} from '../../../../zero-schema/catalogue.ts';
import {foldWords} from '../../../../zero-schema/core/fold.ts';
import {urlKey} from '../../../../zero-schema/core/links/url-key.ts';
import {obstacleTo, stepCredits} from '../../../../zero-schema/enrich/fires/chain.ts';
import {type Subject, subjectOf} from '../../../../zero-schema/enrich/fires/templates.ts';
import type {SheetRecord} from '../../../../zero-schema/schema.ts';
import {fieldOf} from '../../../../zero-schema/sheets/fields/fields.ts';
import {recordName} from '../../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../../zero-schema/sheets/targets/binding.ts';
import type {Pack, Step} from '../../../../zero-schema/sheets/targets/pack.ts';
import {connectorInput, getAccess} from '../../../enrich/connectors/accounts.ts';
import {fireInput} from '../../../enrich/fires/plan-fire.ts';
import {withAcceptedItems} from '../../../enrich/prompts/accepted-items.ts';
import {askConnector} from '../../../enrich/requests/send.ts';
import {digest, within} from '../turn.ts';
import {errandOf, type Notebook, recentTrials, whyNot, write} from './notebook.ts';

export const TRIAL_ROWS = 8;
const LONGEST_ANSWER = 500;

/** Some rows, and how an answer for one is scored. `key` tells this measurement from others of the same step. */
export type Bench = {
  pack: Pack;
  key: string;
  records: readonly SheetRecord[];
  score(record: SheetRecord, items: readonly FoundItem[]): Promise<{answer: string; isHit: boolean}>;
};

export const templateOf = ({params}: Pick<Step, 'params'>): string => params.query ?? params.prompt ?? '';

export const withTemplate = (step: Step, template: string): Step => ({
  ...step,
  params: {...step.params, [step.connector === 'model' ? 'prompt' : 'query']: template},
});

export const trialKey = ({pack, key}: Bench, {connector, params}: Step): string =>
  digest([pack.key, key, connector, Object.entries(params).sort()]);

function trialLabel(step: Step): string {
  const template = shorten(templateOf(step), 90);
  return `${CATALOGUE[step.connector].label}${template && ` with “${template}”`}`;
}

/** Equal for two spellings of one answer. */
export function answerKey(pack: Pack, answer: string): string {
  const {holds, normalise} = fieldOf(pack);
  return holds === 'link' ? urlKey(answer) : foldWords(normalise?.(answer) ?? answer);
}

async function ask(notebook: Notebook, pack: Pack, step: Step, subject: Subject): Promise<Interpretation> {
  const {turn, outline} = notebook;
  const {access, plan} = await within(turn, async work => ({
    access: await getAccess(work, outline.sheet, step.connector),
    plan: await withAcceptedItems(work, {pack, step, subject}),
  }));
  const input = fireInput(plan);
  const {interpretation} = await askConnector(turn, errandOf(notebook), {connector: step.connector, access, input});
  turn.signal.throwIfAborted();
  return {...judge(interpretation, connectorInput(input, access)), credits: interpretation.credits};
}

/** Tries a step on a bench, unless that was done in the last 30 days. A string says why it could not. */
export async function runTrial(notebook: Notebook, bench: Bench, step: Step): Promise<TrialRun | string> {
  const {sheet, columns, setup} = notebook.outline;
  const {pack, records} = bench;
  const key = trialKey(bench, step);
  const earlier = (await recentTrials(notebook)).find(each => each.key === key);
  if (earlier) return earlier;
  const {connector, params} = step;
  const blank = {key, packKey: pack.key, connector, params, label: trialLabel(step), rows: [], credits: 0};
  let trial: TrialRun = notebook.page.trials.find(each => each.key === key) ?? {
    ...blank,
    at: Date.now(),
    isWhole: false,
  };
  if (trial.problem) return trial.problem;
  const subjects = records
    .filter(({id}) => !trial.rows.some(({recordId}) => recordId === id))
    .map(record => subjectOf(record, bindPack(pack, sheet, columns), columns));
  const obstacles = subjects.map(subject => obstacleTo(pack, step, subject, setup));
  const open = obstacles.filter(each => !each).length;
  const refusal =
    open === 0 && trial.rows.length === 0
      ? (obstacles[0]?.message ?? 'There is no row to try it on.')
      : await whyNot(notebook, step, open * stepCredits(step));
  if (refusal) return refusal;

  const save = (change: Partial<TrialRun>, credits = 0): Promise<void> => {
    trial = {...trial, ...change, credits: trial.credits + credits};
    const {trials, credits: spent} = notebook.page;
    return write(notebook, {trials: [...trials.filter(each => each.key !== key), trial], credits: spent + credits});
  };
  for (const [at, subject] of subjects.entries()) {
    const {record} = subject;
    const reply = obstacles[at] ? undefined : await ask(notebook, pack, step, subject);
    // A row's own site can fail it. A service that fails has measured nothing.
    if (reply?.cause && connector !== 'site') {
      await save({problem: reply.reason}, reply.credits);
      return reply.reason;
    }
    const {answer, isHit} = await bench.score(record, reply?.items ?? []);
    const row = {recordId: record.id, name: recordName(sheet, record), answer: shorten(answer, LONGEST_ANSWER), isHit};
    await save({rows: [...trial.rows, row]}, reply?.credits);
  }
  await save({isWhole: true});
  return trial;
}

/** Other ways to word a search for what a pack finds. */
export function otherQueries(pack: Pack): string[] {
  const byName = [`"{{name}}" ${pack.noun}`, `{{name}} {{domain}} ${pack.noun}`];
  const {isWebsite, reads} = fieldOf(pack);
  if (isWebsite) return ['"{{name}}" official website', '{{name}} home page'];
  return reads.by === 'profile' ? byName : [`site:{{domain}} ${pack.noun}`, ...byName];
}

/** Up to `most` entries from all along a list, since its first ones are often alike. */
export const spread = <Entry>(entries: readonly Entry[], most: number): Entry[] =>
  entries.filter((_, at) => Math.floor((at * most) / entries.length) > Math.floor(((at - 1) * most) / entries.length));
