import {NOTES_SEEN} from '../../../zero-schema/automation/workflow/queries.ts';
import {
  DAY,
  type Forecast,
  type Goal,
  METRIC_NAMES,
  type Metric,
  readingWords,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {canFind} from '../../../zero-schema/catalogue.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {getBrief} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {briefEdits, rulesOut, withEdit} from '../../../zero-schema/review/queue/brief-edits.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {type Advice, consult} from './consult.ts';
import {stuckBundles} from './drift.ts';
import {followUp} from './follow-up.ts';
import {challenges, findGaps, firings} from './gaps.ts';
import {type ObservedIssue, settleAll, takeFirst} from './issues.ts';
import {type Outline, packsFilling} from './look.ts';
import {census, isGoalMet, measure} from './measure.ts';
import type {Inquiry} from './research/errands.ts';
import {lookUp, WEB_SEARCHES} from './research/look-up.ts';
import {asStep, type DeadEnd, deadEndOf, proposeBest, tryAlternatives, tryOnMissing} from './research/missing-rows.ts';
import {effortWords, type Notebook, openNotebook, wasAskedLately} from './research/notebook.ts';
import {failuresIn} from './technical.ts';
import {awaitBatches, type Conclusion, digest, look, type Turn, within} from './turn.ts';

const MOST_ACTIONS = 3;
const LEAST_DISCARDS = 3;
const MET = 'The goal is met.';

async function briefChanges(turn: Turn, {sheet}: Outline, pack: Pack, forecast: Forecast): Promise<ObservedIssue[]> {
  if (pack.shape !== 'list') return [];
  const judged = await turn.services.sql<{state: string; reason: string; title: string}[]>`
    select state, coalesce(reason, '') as reason, title from findings t join items using (id)
    where t.sheet_id = ${sheet.id} and t.pack_key = ${pack.key} and state <> 'pending' order by decided_at desc limit 2000`;
  const {discards = [], kept = []} = Object.groupBy(judged, ({state}) => (state === 'discarded' ? 'discards' : 'kept'));
  const brief = await within(turn, ({tx}) => getBrief({tx, actor: turn.actor}, pack, sheet.id));
  const edit = briefEdits(
    discards,
    kept.map(({title}) => title),
  ).find(({phrase, count}) => count >= LEAST_DISCARDS && !rulesOut(brief.text, phrase));
  if (!edit) return [];
  return [
    {
      key: `brief ${pack.key} ${edit.phrase}`,
      kind: 'action',
      forecast,
      title: `Rule “${edit.phrase}” out of the brief`,
      detail: `It accounts for ${edit.count} of ${counted(discards.length, 'discard')}.`,
      remedy: 'Change the brief',
      calls: [
        {
          verb: 'brief.set',
          args: {sheetId: sheet.id, bundleKey: bundleKeyOf(pack), text: withEdit(brief.text, edit.phrase)},
        },
      ],
    },
  ];
}

function recheckStep({workflow: {id: sheetId, steps}}: Outline, pack: Pack, forecast: Forecast): ObservedIssue[] {
  const bundleKey = bundleKeyOf(pack);
  if (
    fieldOf(pack).holds !== 'link' ||
    steps.some(step => step.bundleKey === bundleKey && step.mode === 'recheck-links')
  )
    return [];
  const step = {id: `recheck-${digest(steps)}`, bundleKey, mode: 'recheck-links'};
  return [
    {
      key: `recheck step ${bundleKey}`,
      kind: 'action',
      forecast,
      title: `Recheck the links that ${pack.name} has filled`,
      detail: 'No step of the plan rechecks them, so they only grow older.',
      remedy: 'Add the step',
      ask: 'It changes the approved plan.',
      calls: [{verb: 'workflow.save', args: {sheetId, steps: [...steps, step]}}],
    },
  ];
}

async function limitOf(sql: Sql, outline: Outline, {metric, columnId}: Goal): Promise<string> {
  if (metric === 'freshness') return 'Only rechecks raise it.';
  if (metric === 'accept-rate' || metric === 'cost') return 'It is limited by results that people discard.';
  const {missing, holding} = await census(sql, outline, columnId);
  if (missing === 0) return 'No row is missing: the empty ones are marked as having no data.';
  const limit = metric === 'coverage' && holding * 2 >= missing ? 'review' : 'rows without a suggestion';
  return `It is most limited by ${limit}: of ${counted(missing, 'missing row')}, ${counted(holding, 'holds', 'hold')} a suggestion that awaits review.`;
}

async function forecastOf(
  {services, now}: Turn,
  outline: Outline,
  columnId: string,
  metric: Metric,
): Promise<Forecast> {
  const before = await measure(services.sql, outline, {metric, columnId}, now);
  return {metric, columnId, before, checkAt: now + 7 * DAY};
}

/** One goal as it stands, with what could be done for it. `stuck` are its packs' rows that have nothing left to try. */
type Aim = {
  goal: Goal;
  forecast: Forecast;
  isMet: boolean;
  found: ObservedIssue[];
  stuck: [Pack, string[]][];
  trouble: string;
};

async function aimAt(turn: Turn, outline: Outline, goal: Goal): Promise<Aim> {
  const {sql} = turn.services;
  const {metric, columnId} = goal;
  const forecast = await forecastOf(turn, outline, columnId, metric);
  const aim: Aim = {
    goal,
    forecast,
    isMet: isGoalMet(outline, goal, forecast.before),
    found: [],
    stuck: [],
    trouble: '',
  };
  if (aim.isMet) return aim;
  const packs = packsFilling(outline, columnId).filter(pack => outline.planned.includes(pack));
  const drifted = await within(turn, work => stuckBundles(work, outline));
  const able = packs.filter(pack => !drifted.has(bundleKeyOf(pack)));
  if (packs.length === 0) aim.trouble = 'No step of the plan fills this column.';
  if (able.length < packs.length) aim.trouble = 'A step cannot run until its drift is mended.';
  for (const pack of able) {
    if (metric === 'coverage' || metric === 'candidates') {
      const [{gaps, deadEnds}, {rows}] = [await findGaps(sql, outline, pack), await census(sql, outline, columnId)];
      const ofCandidates = await forecastOf(turn, outline, columnId, 'candidates');
      aim.found.push(
        ...firings(outline, pack, gaps, ofCandidates),
        ...(await challenges(sql, outline, pack, gaps, rows)),
      );
      if (deadEnds.length > 0 && pack.shape === 'single' && fieldOf(pack).holds !== 'text')
        aim.stuck.push([pack, deadEnds]);
    }
    if (metric === 'freshness') aim.found.push(...recheckStep(outline, pack, forecast));
    aim.found.push(
      ...(await briefChanges(turn, outline, pack, await forecastOf(turn, outline, columnId, 'accept-rate'))),
    );
  }
  return aim;
}

function focusFirst(focus: string, findings: readonly ObservedIssue[]): ObservedIssue[] {
  const words = focus.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const fit = ({title, detail}: ObservedIssue): number =>
    words.filter(word => `${title} ${detail}`.toLowerCase().includes(word)).length;
  return findings.toSorted((a, b) => fit(b) - fit(a));
}

const isQuestion = (focus: string): boolean => /[?？]$/.test(focus);

function questionFor(focus: string, aims: readonly Aim[]): string {
  if (isQuestion(focus)) return focus;
  const stuck = aims.flatMap(aim => aim.stuck);
  const nouns = [...new Set(stuck.map(([{noun}]) => noun))].join(' or ');
  const rows = new Set(stuck.flatMap(([, ids]) => ids)).size;
  return rows > 0
    ? `What else finds the ${nouns} of the ${counted(rows, 'row')} where the chain has found none?`
    : 'What most limits the goals?';
}

/** Two goals on one column find the same things. */
const distinct = (found: readonly ObservedIssue[]): ObservedIssue[] =>
  [...Map.groupBy(found, ({key}) => key).values()].flatMap(twins => twins.slice(0, 1));

/** Searches and trials first, then a model if there is one, and last the proposals that the trials bear out. */
async function research(
  turn: Turn,
  outline: Outline,
  aims: readonly Aim[],
  focus: string,
): Promise<Advice & {notebook: Notebook}> {
  const notebook = await openNotebook(turn, outline, questionFor(focus, aims));
  const deadEnds = new Map<string, DeadEnd>();
  for (const {stuck, forecast} of aims)
    for (const [pack, ids] of stuck)
      if (!deadEnds.has(pack.key)) deadEnds.set(pack.key, await deadEndOf(notebook, pack, ids, forecast));
  const isAsked = turn.pass.focus !== '' || !(await wasAskedLately(notebook));
  if (isQuestion(focus) && isAsked && !outline.workflow.settings.goalModel) await lookUp(notebook);
  for (const deadEnd of deadEnds.values()) await tryAlternatives(notebook, deadEnd);
  const trial: Inquiry['trial'] = async (packKey, connector, query) => {
    const deadEnd = deadEnds.get(packKey);
    if (!deadEnd) return 'That pack has no missing rows on which its chain has run out.';
    if (!WEB_SEARCHES.includes(connector) || !canFind(connector, fieldOf(deadEnd.bench.pack)))
      return 'That connector cannot search for this.';
    return tryOnMissing(notebook, deadEnd, asStep(deadEnd.bench.pack, connector, {query}));
  };
  const brief = {focus, found: aims.flatMap(({found}) => found), forecasts: aims.map(({forecast}) => forecast)};
  const advice = await consult({notebook, trial}, brief);
  for (const deadEnd of deadEnds.values()) advice.findings.push(...(await proposeBest(notebook, deadEnd)));
  const held = (deadEnds.size > 0 || isQuestion(focus)) && notebook.held;
  return {...advice, notebook, note: [held, advice.note].filter(Boolean).join(' ')};
}

async function standingOf(
  {services, notes}: Turn,
  outline: Outline,
  {goal, forecast, isMet, trouble}: Aim,
): Promise<(string | false)[]> {
  const column = outline.workflow.goals.length > 1 && outline.columns.find(({id}) => id === goal.columnId)?.name;
  const standing = `${METRIC_NAMES[goal.metric]}${column ? ` (${column})` : ''} is ${readingWords(goal.metric, forecast.before)}, against`;
  const isStalled = !isMet && notes.filter(each => each.note.includes(standing)).length === NOTES_SEEN;
  return [
    `${standing} ${readingWords(goal.metric, goal.target)} by ${goal.by}.`,
    isStalled && 'It has not moved since the last three reviews.',
    isMet ? MET : await limitOf(services.sql, outline, goal),
    trouble,
  ];
}

export async function reviewGoal(turn: Turn): Promise<Conclusion> {
  const {services, pass, now} = turn;
  await awaitBatches(turn);
  const outline = await look(turn);
  const {goals, settings} = outline.workflow;
  if (goals.length === 0) return {note: 'No change: the workflow has no goal.'};
  const focus = pass.focus || settings.focus || '';
  const {verdicts, checkAt} = await followUp(turn, outline);
  const aims: Aim[] = [];
  for (const goal of goals) aims.push(await aimAt(turn, outline, goal));
  const {notebook, ...advice} = await research(turn, outline, aims, focus);
  const [chosen, waiting]: [ObservedIssue[], ObservedIssue[]] = [[], []];
  for (const found of [...aims.map(aim => aim.found), advice.findings]) {
    const {action = [], other = []} = Object.groupBy(found, ({kind}) => (kind === 'action' ? kind : 'other'));
    const [first, rest] = await takeFirst(turn, focusFirst(focus, action), MOST_ACTIONS);
    chosen.push(...first, ...other);
    waiting.push(...rest);
  }
  const {note, failed} = await settleAll(turn, distinct([...chosen, ...advice.asks]), waiting);
  const failures = (await failuresIn(services.sql, outline)).length;
  // Goals on one column share their limit, which is said once.
  const standings = (await Promise.all(aims.map(aim => standingOf(turn, outline, aim)))).flat();
  const sentences = [
    focus && `${isQuestion(focus) ? 'Question' : 'Focus'}: “${focus}”${isQuestion(focus) ? '' : '.'}`,
    ...standings.filter((each, at) => each === MET || standings.indexOf(each) === at),
    effortWords(notebook),
    note,
    failures > 0 && `Handed to Technical: ${counted(failures, 'failed fire')}.`,
    ...verdicts,
    advice.note,
  ];
  const isIdle = chosen.length + waiting.length + notebook.page.trials.length === 0 && !pass.worklist.drift?.due;
  return {
    note: sentences.filter(Boolean).join(' '),
    failed: failed || advice.failed,
    cost: advice.cost + notebook.page.credits,
    nextCheckAt: isIdle ? Math.min(checkAt, now + (aims.every(({isMet}) => isMet) ? 14 : 7) * DAY) : undefined,
  };
}
