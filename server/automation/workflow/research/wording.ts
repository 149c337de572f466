import type {FoundItem} from '../../../../connectors/connector.ts';
import {shorten} from '../../../../connectors/providers/shared/text.ts';
import {type Fact, hitsOf, type TrialRun} from '../../../../zero-schema/automation/workflow/research.ts';
import {DAY, type PlannedCall} from '../../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../../zero-schema/core/words.ts';
import {stepCredits, stepLabel} from '../../../../zero-schema/enrich/fires/chain.ts';
import {type Answers, isPromptPack, promptOfPack} from '../../../../zero-schema/enrich/prompts/prompt.ts';
import type {SheetRecord} from '../../../../zero-schema/schema.ts';
import {cellText} from '../../../../zero-schema/sheets/records/cell.ts';
import {bundleKeyOf, type Pack, type Step} from '../../../../zero-schema/sheets/targets/pack.ts';
import {type ObservedIssue, takeFirst} from '../issues.ts';
import {openRowsAmong, targetOf} from '../look.ts';
import {isFilled, measure} from '../measure.ts';
import {withStep} from '../technical.ts';
import {digest} from '../turn.ts';
import {WEB_SEARCHES} from './look-up.ts';
import {type Notebook, note, recentTrials, whyNot} from './notebook.ts';
import {
  answerKey,
  type Bench,
  otherQueries,
  runTrial,
  TRIAL_ROWS,
  templateOf,
  trialKey,
  withTemplate,
} from './trial.ts';

const LEAST_ROWS = 4;
const EXAMPLES = 3;
const REWORDINGS = 2;
/** One row more could be chance. */
const LEAST_GAIN = 2;

/** A step, and rows whose right answer a person has given. `examples` are such answers from other rows. */
export type Exam = {bench: Bench; step: Step; columnId: string; examples: string[]};

export const hasWording = (pack: Pack, step: Step): boolean =>
  pack.shape === 'single' && (isPromptPack(pack) || WEB_SEARCHES.includes(step.connector));

function answerIn(pack: Pack, item: FoundItem | undefined): string {
  const answers = item?.details?.answers as Answers | undefined;
  return (answers ? answers[pack.target] : (item?.value ?? item?.url)) ?? '';
}

export async function examOf(notebook: Notebook, pack: Pack, step: Step): Promise<Exam | undefined> {
  const {outline, turn} = notebook;
  const {sql} = turn.services;
  const columnId = targetOf(outline, pack) ?? '';
  const judged = await sql<{id: string}[]>`
    select id from records r
    where sheet_id = ${outline.sheet.id} and archived_at is null and ${isFilled(sql, columnId)}
      and sources->${columnId}::text->>'kind' in ('typed', 'accepted') and sources->${columnId}::text->>'rule' is null
    order by md5(id) limit 100`;
  const open = new Map<string, SheetRecord>();
  for await (const {record} of openRowsAmong(
    sql,
    outline,
    judged.map(({id}) => id),
  ))
    open.set(record.id, record);
  const all = judged.flatMap(({id}) => open.get(id) ?? []);
  if (all.length < LEAST_ROWS) return undefined;
  const truth = (record: SheetRecord): string => cellText(record, columnId);
  const records = all.slice(0, TRIAL_ROWS);
  const score: Bench['score'] = async (record, [first]) => {
    const answer = answerIn(pack, first);
    return {answer, isHit: answer !== '' && answerKey(pack, answer) === answerKey(pack, truth(record))};
  };
  const examples = [...new Set(all.slice(TRIAL_ROWS).map(truth))].filter(
    text => text.length < 300 && !/[{}]/.test(text),
  );
  const key = digest(records.map(record => [record.id, truth(record)]));
  return {bench: {pack, key, records, score}, step, columnId, examples: examples.slice(0, EXAMPLES)};
}

function rewordings({bench: {pack}, step, examples}: Exam): string[] {
  const template = templateOf(step);
  if (!isPromptPack(pack)) return otherQueries(pack).filter(query => query !== template);
  const additions = [
    `Give only the ${pack.target}, with no introduction or explanation.`,
    examples.length > 0 ? `Answer in the form of these answers for other rows:\n${examples.join('\n')}` : [],
  ].flat();
  return additions.filter(each => !template.includes(each.slice(0, 30))).map(each => `${template}\n\n${each}`);
}

/** A reworded prompt begins as the present one does, so it is named by what it adds. */
function nameOf({step}: Exam, trial: TrialRun): string {
  const [present, tried] = [templateOf(step), templateOf(trial)];
  if (tried === present) return 'The present wording';
  return tried.startsWith(present) ? `Adding “${shorten(tried.slice(present.length), 90)}”` : `“${shorten(tried, 90)}”`;
}

const measured = (exam: Exam, trial: TrialRun): Fact => ({
  text: `${nameOf(exam, trial)} gave the value that a person chose on ${hitsOf(trial)} of ${counted(trial.rows.length, 'row')}, for ${counted(trial.credits, 'credit')}.`,
});

/** The present wording is measured first, on the same rows, and is left alone if it cannot be beaten. */
export async function tryWording(notebook: Notebook, exam: Exam, template: string): Promise<TrialRun | string> {
  const {bench, step} = exam;
  const isMeasured = (await recentTrials(notebook)).some(({key}) => key === trialKey(bench, step));
  const refusal = !isMeasured && (await whyNot(notebook, step, 2 * bench.records.length * stepCredits(step)));
  const present = refusal || (await runTrial(notebook, bench, step));
  if (typeof present === 'string') return present;
  if (!isMeasured) await note(notebook, {facts: [measured(exam, present)]});
  if (present.rows.length - hitsOf(present) < LEAST_GAIN) return 'The present wording already does well.';
  const trial = await runTrial(notebook, bench, withTemplate(step, template));
  if (typeof trial !== 'string' && notebook.page.trials.includes(trial))
    await note(notebook, {facts: [measured(exam, trial)]});
  return trial;
}

export async function tryRewordings(notebook: Notebook, exam: Exam): Promise<void> {
  for (const template of rewordings(exam).slice(0, REWORDINGS)) await tryWording(notebook, exam, template);
}

function rewording(sheetId: string, {bench: {pack}, step}: Exam, template: string): PlannedCall {
  if (!isPromptPack(pack)) return withStep(sheetId, pack, withTemplate(step, template));
  return {verb: 'prompt.save', args: {sheetId, packKey: pack.key, prompt: {...promptOfPack(pack), template}}};
}

/** Proposes the wording that agreed with people most, if it clearly beat the present one. */
export async function proposeWording(notebook: Notebook, exam: Exam): Promise<ObservedIssue[]> {
  const {turn, outline, page} = notebook;
  const {bench, step, columnId} = exam;
  const trials = (await recentTrials(notebook)).filter(
    trial => trial.key === trialKey(bench, withTemplate(step, templateOf(trial))),
  );
  const present = trials.find(({key}) => key === trialKey(bench, step));
  if (!present) return [];
  const better = trials
    .filter(trial => hitsOf(trial) >= hitsOf(present) + LEAST_GAIN)
    .toSorted((a, b) => hitsOf(b) - hitsOf(a))
    .map(trial => ({key: `wording ${bench.pack.key} ${step.id} ${digest(templateOf(trial))}`, trial}));
  const [[best]] = await takeFirst(turn, better, 1);
  if (!best) return [];
  const {key, trial} = best;
  const aim = {metric: 'accept-rate', columnId} as const;
  const grounds = {
    question: page.question,
    sources: [],
    facts: trials.map(each => measured(exam, each)),
    hypotheses: ['It does better on the other rows too.'],
  };
  return [
    {
      key,
      kind: 'proposal',
      title: `Reword ${isPromptPack(bench.pack) ? 'the prompt' : `${stepLabel(step)} in`} ${bench.pack.name}`,
      detail: `${nameOf(exam, trial)} agreed with people on ${hitsOf(trial)} of ${counted(trial.rows.length, 'row')}, and the present wording on ${hitsOf(present)}.`,
      evidence: {bundleKey: bundleKeyOf(bench.pack), recordIds: bench.records.map(({id}) => id), fireIds: [], grounds},
      remedy: 'Use the new wording',
      ask: 'Architecture only proposes.',
      calls: [rewording(outline.sheet.id, exam, templateOf(trial))],
      forecast: {...aim, before: await measure(turn.services.sql, outline, aim, turn.now), checkAt: turn.now + 7 * DAY},
    },
  ];
}
