import {NOTES_SEEN} from '../../../zero-schema/automation/workflow/queries.ts';
import {DAY} from '../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import type {PricedModel} from '../../../zero-schema/enrich/prompts/models.ts';
import {isPromptPack, promptOfPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {bundleKeyOf, type Pack, type Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {findModel} from '../../enrich/models/ask.ts';
import {consult} from './consult.ts';
import {type ObservedIssue, settleAll} from './issues.ts';
import type {Outline} from './look.ts';
import type {Inquiry} from './research/errands.ts';
import {effortWords, openNotebook} from './research/notebook.ts';
import {type Exam, examOf, hasWording, proposeWording, tryRewordings, tryWording} from './research/wording.ts';
import {withStep} from './technical.ts';
import {type Conclusion, look, type Turn, within} from './turn.ts';

export const LEAST_RUNS = 3;
const LEAST_FIRES = 6;

type Figures = {stepId: string; fires: number; credits: number; accepted: number; waiting: number; fireIds: string[]};
type Yield = Figures & {step: Step};

/** For each of the plan's packs, how many batches have fired it on this sheet. */
export async function comparableRuns(sql: Sql, {sheet, planned}: Outline): Promise<Map<string, number>> {
  const rows = await sql<{key: string; runs: number}[]>`
    select f.pack_key as key, count(distinct b.id)::int as runs from fires f join batches b on b.id = f.batch_id
    where f.sheet_id = ${sheet.id} and b.record_id is null and f.pack_key = any(${planned.map(({key}) => key)}::text[]) group by 1`;
  return new Map(rows.map(({key, runs}) => [key, runs]));
}

async function yieldsOf(sql: Sql, sheetId: string, pack: Pack): Promise<Yield[]> {
  const has = (state: string) =>
    sql`exists (select from items i join findings t using (id) where i.fire_id = f.id and t.state = ${state})`;
  const figures = await sql<Figures[]>`
    select step_id as "stepId", count(*)::int as fires, sum(credits) as credits, (array_agg(id))[1:3] as "fireIds",
      count(*) filter (where ${has('canonical')})::int as accepted,
      count(*) filter (where ${has('pending')} and not exists (select from findings where record_id = f.record_id and pack_key = f.pack_key and state = 'canonical'))::int as waiting
    from fires f where sheet_id = ${sheetId} and pack_key = ${pack.key} and status in ('found', 'not_found') group by 1`;
  return pack.steps.flatMap(step =>
    figures.filter(({stepId}) => step.inChain && stepId === step.id).map(each => ({...each, step})),
  );
}

const figureWords = ({step, accepted, fires, credits}: Yield): string =>
  `${stepLabel(step)}: ${accepted} accepted from ${counted(fires, 'fire')}, for ${counted(credits, 'credit')}.`;

const neverWins = (pack: Pack, step: Step): string => `never wins ${pack.key} ${step.id}`;

export function proposalsFor(
  sheetId: string,
  pack: Pack,
  yields: readonly Yield[],
  models: readonly PricedModel[],
): ObservedIssue[] {
  const base = {
    kind: 'proposal',
    ask: 'Architecture only proposes.',
    detail: yields.map(figureWords).join(' '),
  } as const;
  // A step whose results mostly await review has not yet been judged.
  const proven = yields.filter(({fires, waiting}) => fires - waiting >= LEAST_FIRES);
  const losers = yields.some(({accepted}) => accepted > 0)
    ? proven.filter(({accepted, waiting}) => accepted + waiting === 0)
    : [];
  const found: ObservedIssue[] = losers.map(({step, fireIds}) => ({
    ...base,
    key: neverWins(pack, step),
    title: `${stepLabel(step)} never wins in ${pack.name}`,
    evidence: {bundleKey: bundleKeyOf(pack), recordIds: [], fireIds},
    remedy: 'Take it out of the chain',
    calls: [withStep(sheetId, pack, {...step, inChain: false})],
  }));

  const paid = proven.filter(each => each.credits > 0 && !losers.includes(each));
  const ranked = paid.toSorted((a, b) => b.accepted / b.credits - a.accepted / a.credits).map(({step}) => step);
  const steps = pack.steps.map(step => ranked[paid.findIndex(each => each.step === step)] ?? step);
  if (steps.some((step, index) => step !== pack.steps[index])) {
    found.push({
      ...base,
      key: `order of ${pack.key}`,
      title: `${pack.name} would cost less in the order ${ranked.map(stepLabel).join(', ')}`,
      remedy: 'Reorder the chain',
      calls: [{verb: 'pack.save', args: {sheetId, pack: {...pack, steps}}}],
    });
  }

  const [only] = proven;
  if (isPromptPack(pack) && only && only.accepted >= 0.9 * (only.fires - only.waiting)) {
    const prompt = promptOfPack(pack);
    const price = ({inputPrice, outputPrice}: PricedModel): number => inputPrice + outputPrice;
    const current = models.find(({id}) => id === prompt.model) ?? models[0];
    const [cheapest] = models.toSorted((a, b) => price(a) - price(b));
    if (current && cheapest && price(cheapest) < price(current)) {
      found.push({
        ...base,
        key: `model ${pack.key} ${cheapest.id}`,
        title: `${pack.name} may do as well with ${cheapest.id}`,
        detail: `${base.detail} ${cheapest.id} costs ${Math.round((100 * price(cheapest)) / price(current))}% of what ${current.id} does.`,
        remedy: 'Use the cheaper model',
        calls: [{verb: 'prompt.save', args: {sheetId, packKey: pack.key, prompt: {...prompt, model: cheapest.id}}}],
      });
    }
  }
  return found;
}

export async function reviewArchitecture(turn: Turn): Promise<Conclusion> {
  const {sql} = turn.services;
  const seen = await look(turn);
  const runs = await comparableRuns(sql, seen);
  const ready = seen.planned.filter(({key}) => (runs.get(key) ?? 0) >= LEAST_RUNS);
  if (ready.length === 0) return {note: `No change: no pack has had ${LEAST_RUNS} comparable runs yet.`};
  const model = await within(turn, work => findModel(work, turn.pass.workspaceId));
  const found: ObservedIssue[] = [];
  const notebook = await openNotebook(turn, seen, 'Would other wording agree more often with what people chose?');
  const exams: Exam[] = [];
  for (const pack of ready) {
    const yields = await yieldsOf(sql, seen.sheet.id, pack);
    found.push(...proposalsFor(seen.sheet.id, pack, yields, model?.models ?? []));
    for (const {step, fires, waiting, accepted} of yields) {
      const exam = hasWording(pack, step) && (await examOf(notebook, pack, step));
      if (!exam) continue;
      exams.push(exam);
      const hasRoom = accepted < 0.9 * (fires - waiting);
      if (hasRoom && !found.some(({key}) => key === neverWins(pack, step))) await tryRewordings(notebook, exam);
    }
  }
  const trial: Inquiry['trial'] = async (packKey, connector, template) => {
    const exam = exams.find(({bench, step}) => bench.pack.key === packKey && step.connector === connector);
    return exam ? tryWording(notebook, exam, template) : 'That step has too few rows that a person has judged.';
  };
  const advice = await consult({notebook, trial}, {focus: '', found, forecasts: []});
  for (const exam of exams) found.push(...(await proposeWording(notebook, exam)));
  const {note} = await settleAll(turn, [...found, ...advice.findings, ...advice.asks]);
  const isSettled =
    note === 'No change.' && turn.notes.filter(each => each.note.startsWith(note)).length === NOTES_SEEN;
  return {
    note: [
      note,
      effortWords(notebook),
      isSettled && 'Its last three notes say the same, so it waits four weeks.',
      advice.note,
    ]
      .filter(Boolean)
      .join(' '),
    failed: advice.failed,
    cost: advice.cost + notebook.page.credits,
    nextCheckAt: turn.now + (isSettled ? 28 : 7) * DAY,
  };
}
