import {NOTES_SEEN} from '../../../zero-schema/automation/workflow/queries.ts';
import {
  DAY,
  type Forecast,
  type Goal,
  METRIC_NAMES,
  type Metric,
  meets,
  readingWords,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {getBrief} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {briefEdits, rulesOut, withEdit} from '../../../zero-schema/review/queue/brief-edits.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {consult} from './consult.ts';
import {stuckBundles} from './drift.ts';
import {followUp} from './follow-up.ts';
import {challenges, findGaps, firings} from './gaps.ts';
import {type ObservedIssue, settleAll, takeFirst} from './issues.ts';
import {type Outline, packsFilling} from './look.ts';
import {census, measure} from './measure.ts';
import {failuresIn} from './technical.ts';
import {awaitBatches, type Conclusion, digest, look, type Turn, within} from './turn.ts';

const MOST_ACTIONS = 3;
const LEAST_DISCARDS = 3;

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
  const limit = metric === 'coverage' && holding * 2 >= missing ? 'review' : 'rows without a candidate';
  return `It is most limited by ${limit}: of ${counted(missing, 'missing row')}, ${counted(holding, 'holds', 'hold')} a candidate that awaits review.`;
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

async function ideasFor(
  turn: Turn,
  outline: Outline,
  {metric, columnId}: Goal,
  packs: readonly Pack[],
): Promise<ObservedIssue[]> {
  const {sql} = turn.services;
  const isOfGaps = metric === 'coverage' || metric === 'candidates';
  const forecast = await forecastOf(turn, outline, columnId, isOfGaps ? 'candidates' : metric);
  const ofAccepts = await forecastOf(turn, outline, columnId, 'accept-rate');
  const found: ObservedIssue[] = [];
  for (const pack of packs) {
    if (isOfGaps) {
      const [gaps, {rows}] = [await findGaps(sql, outline, pack), await census(sql, outline, columnId)];
      found.push(...firings(outline, pack, gaps, forecast), ...(await challenges(sql, outline, pack, gaps, rows)));
    }
    if (metric === 'freshness') found.push(...recheckStep(outline, pack, forecast));
    found.push(...(await briefChanges(turn, outline, pack, ofAccepts)));
  }
  return found;
}

function focusFirst(focus: string, findings: readonly ObservedIssue[]): ObservedIssue[] {
  const words = focus.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const fit = ({title, detail}: ObservedIssue): number =>
    words.filter(word => `${title} ${detail}`.toLowerCase().includes(word)).length;
  return findings.toSorted((a, b) => fit(b) - fit(a));
}

export async function reviewGoal(turn: Turn): Promise<Conclusion> {
  const {
    services: {sql},
    pass,
    notes,
  } = turn;
  await awaitBatches(turn);
  const outline = await look(turn);
  const [goal] = outline.workflow.goals;
  if (!goal) return {note: 'No change: the workflow has no goal.'};
  const verdicts = await followUp(turn, outline);
  const ofGoal = await forecastOf(turn, outline, goal.columnId, goal.metric);
  const isMet = meets(goal, ofGoal.before);
  const packs = packsFilling(outline, goal.columnId).filter(pack => outline.planned.includes(pack));
  const stuck = await within(turn, work => stuckBundles(work, outline));
  const able = packs.filter(pack => !stuck.has(bundleKeyOf(pack)));
  const found = isMet ? [] : await ideasFor(turn, outline, goal, able);
  const advice = await consult(turn, outline, found, ofGoal);
  const {challenge = [], action = []} = Object.groupBy([...found, ...advice.findings], ({kind}) => kind ?? 'action');
  const [chosen, waiting] = await takeFirst(turn, focusFirst(pass.focus, action), MOST_ACTIONS);
  const {note, failed} = await settleAll(turn, [...chosen, ...challenge, ...advice.asks], waiting);
  const failures = (await failuresIn(sql, outline)).length;
  const standing = `${METRIC_NAMES[goal.metric]} is ${readingWords(goal.metric, ofGoal.before)}, against`;
  const isStalled = !isMet && notes.filter(each => each.note.includes(standing)).length === NOTES_SEEN;
  const sentences = [
    pass.focus && `Focus: “${pass.focus}”.`,
    `${standing} ${readingWords(goal.metric, goal.target)} by ${goal.by}.`,
    isStalled && 'It has not moved since the last three reviews.',
    isMet ? 'The goal is met.' : await limitOf(sql, outline, goal),
    !isMet && packs.length === 0 && 'No step of the plan fills this column.',
    !isMet && able.length < packs.length && 'A step cannot run until its drift is mended.',
    note,
    failures > 0 && `Handed to Technical: ${counted(failures, 'failed fire')}.`,
    ...verdicts,
    advice.note,
  ];
  return {note: sentences.filter(Boolean).join(' '), failed: failed || advice.failed, cost: advice.cost};
}
