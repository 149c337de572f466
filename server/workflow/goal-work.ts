import {compileFilter} from '../../zero-schema/filters/evaluate.ts';
import {needsValue} from '../../zero-schema/filters/status.ts';
import {isStale, obstacleTo, stepCredits, stepLabel} from '../../zero-schema/fires/chain.ts';
import {UNTRIED} from '../../zero-schema/fires/pulse-state.ts';
import {subjectOf} from '../../zero-schema/fires/templates.ts';
import {bindPack} from '../../zero-schema/packs/binding.ts';
import {bundleKeyOf, type Pack, type Step} from '../../zero-schema/packs/pack.ts';
import {getBrief} from '../../zero-schema/pulse/brief.ts';
import {briefEdits, rulesOut, withEdit} from '../../zero-schema/queue/brief-edits.ts';
import {zql} from '../../zero-schema/schema.ts';
import {isMissing} from '../../zero-schema/sheets/cell.ts';
import {
  DAY,
  type Forecast,
  type Goal,
  METRIC_NAMES,
  type Metric,
  meets,
  readingWords,
} from '../../zero-schema/workflow/workflow.ts';
import {consult} from './consult.ts';
import {type Finding, issueIdOf, settleAll} from './issues.ts';
import {counted, isAvoided, type Look, packsFilling} from './look.ts';
import {measure} from './measure.ts';
import {failuresIn, fireOn} from './technical.ts';
import {awaitBatches, type Conclusion, look, type Turn, within} from './turn.ts';

const MOST_ACTIONS = 3;
const LEAST_DISCARDS = 3;

/** Missing rows within the plan's filters that hold no candidate, and that one of these steps has yet to try. */
function untried(seen: Look, pack: Pack, steps: readonly Step[]): {ids: string[]; steps: Step[]} {
  const {sheet, columns, setup, rows, workflow} = seen;
  const binding = bindPack(pack, sheet, columns);
  const filters = workflow.steps
    .filter(step => step.enabled && step.mode === 'fill' && step.bundleKey === bundleKeyOf(pack))
    .map(step => compileFilter(step.filter, seen));
  const useful = new Set<Step>();
  const waiting = rows.filter(row => {
    if (
      !needsValue(pack, row.record, binding.target?.id) ||
      (filters.length > 0 && !filters.some(passes => passes(row)))
    )
      return false;
    const [subject, latest] = [subjectOf(row.record, binding, columns), row.states[pack.key] ?? UNTRIED];
    const {chips, counts} = isStale(pack, latest, subject) ? UNTRIED : latest;
    if (counts.pending > 0) return false;
    const open = steps.filter(
      step => (chips[step.id]?.status ?? 'cancelled') === 'cancelled' && !obstacleTo(pack, step, subject, setup),
    );
    for (const step of open) useful.add(step);
    return open.length > 0;
  });
  return {ids: waiting.map(({record}) => record.id), steps: steps.filter(step => useful.has(step))};
}

function firings(seen: Look, pack: Pack, forecast: Forecast): Finding[] {
  const chain = pack.steps.filter(step => step.inChain && !isAvoided(seen.workflow, step));
  const free = untried(
    seen,
    pack,
    chain.filter(step => stepCredits(step) === 0),
  );
  // Nothing is spent while a free connector is left to try.
  const {ids, steps} = free.ids.length > 0 ? free : untried(seen, pack, chain);
  if (ids.length === 0) return [];
  return [
    {
      key: `untried ${pack.key} ${free.ids.length > 0 ? 'free' : 'paid'}`,
      kind: 'action',
      forecast,
      title: `Try ${steps.map(stepLabel).join(', ')} on ${counted(ids.length, 'missing row')}`,
      detail: `These rows have no ${pack.noun} and no candidate, and not every connector has been tried on them.`,
      evidence: {bundleKey: bundleKeyOf(pack), recordIds: ids, fireIds: []},
      remedy: `Fire on ${counted(ids.length, 'row')}`,
      calls: [fireOn(seen.sheet.id, pack, steps, ids)],
    },
  ];
}

async function briefChanges(turn: Turn, {sheet}: Look, pack: Pack, forecast: Forecast): Promise<Finding[]> {
  if (pack.shape !== 'list') return [];
  const judged = await turn.services.sql<{state: string; reason: string; title: string}[]>`
    select state, coalesce(reason, '') as reason, title from triage t join items using (id)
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

/** Only a choice is challenged, and only once the connectors that it allows have been tried. */
async function challenges({services}: Turn, seen: Look, pack: Pack): Promise<Finding[]> {
  const {workflow} = seen;
  const found: Finding[] = [];
  const allowed = untried(
    seen,
    pack,
    pack.steps.filter(step => step.inChain && !isAvoided(workflow, step)),
  ).ids;
  for (const choice of workflow.constraints) {
    const {avoid, text} = choice;
    if (!avoid || workflow.constraints.some(each => each.kind === 'boundary' && each.avoid === avoid)) continue;
    const {
      ids,
      steps: [step],
    } = untried(
      seen,
      pack,
      pack.steps.filter(each => each.connector === avoid),
    );
    if (!step || allowed.length > 0) continue;
    const [{fires, hits}] = await services.sql<[{fires: number; hits: number}]>`
      select count(*)::int as fires, count(*) filter (where status = 'found')::int as hits from fires
      where workspace_id = ${workflow.workspaceId} and pack_key = ${pack.key} and connector = ${avoid} and status in ('found', 'not_found')`;
    const record =
      fires > 0
        ? `In this workspace it found something in ${hits} of ${counted(fires, 'fire')}.`
        : 'Its yield here is unknown.';
    found.push({
      key: `challenge ${avoid} ${text}`,
      kind: 'challenge',
      title: `Is “${text}” still right?`,
      detail: `${stepLabel(step)} is all that is left for ${ids.length} of ${counted(seen.rows.length, 'row')}, at ${counted(ids.length * stepCredits(step), 'credit')} at most. ${record}`,
      evidence: {bundleKey: bundleKeyOf(pack), recordIds: ids, fireIds: []},
      remedy: 'Drop the constraint',
      ask: 'Only a person changes a constraint.',
      calls: [
        {
          verb: 'workflow.save',
          args: {sheetId: workflow.id, constraints: workflow.constraints.filter(each => each !== choice)},
        },
      ],
    });
  }
  return found;
}

/** Says of each earlier action whether it worked: as soon as its metric has moved, or else on its date. */
async function followUp(turn: Turn, seen: Look): Promise<string[]> {
  const {services, pass, now} = turn;
  const verdicts: string[] = [];
  for (const {id, title, forecast} of await services.db.run(
    zql.pulseIssues.where('sheetId', pass.sheetId).where('outcome', 'fixed').where('passId', '!=', pass.id),
  )) {
    if (!forecast || forecast.verdict) continue;
    const {metric, before, checkAt} = forecast;
    const after = await measure(services.sql, seen, forecast, now);
    const gain = before === null || after === null ? null : (after - before) * (metric === 'cost' ? -1 : 1);
    if (now < checkAt && !(gain && gain > 0)) continue;
    const word = gain === null ? 'Cannot tell' : gain > 0 ? 'It worked' : 'It did not work';
    const verdict = `${word}: ${METRIC_NAMES[metric].toLowerCase()} went from ${readingWords(metric, before)} to ${readingWords(metric, after)}.`;
    await within(turn, ({tx}) => tx.mutate.pulseIssues.update({id, forecast: {...forecast, verdict}}));
    verdicts.push(`“${title}”. ${verdict}`);
  }
  return verdicts;
}

function limitOf(seen: Look, {metric, columnId}: Goal, packs: readonly Pack[]): string {
  if (metric === 'freshness') return 'Only rechecks raise it, and a step of the plan can make them.';
  if (metric === 'accept-rate' || metric === 'cost') return 'It is limited by results that people discard.';
  const missing = seen.rows.filter(({record}) => isMissing(record, columnId));
  const waiting = missing.filter(({states}) => packs.some(({key}) => states[key]?.counts.pending)).length;
  const limit = waiting * 2 >= missing.length ? 'review' : 'rows without a candidate';
  return `It is most limited by ${limit}: of ${counted(missing.length, 'missing row')}, ${waiting} hold a candidate that awaits review.`;
}

export async function reviewGoal(turn: Turn): Promise<Conclusion> {
  const {services, pass, now} = turn;
  await awaitBatches(turn);
  const seen = await look(turn);
  const [goal] = seen.workflow.goals;
  if (!goal) return {note: 'No change: the workflow has no goal.'};
  const verdicts = await followUp(turn, seen);
  const forecastOf = async (metric: Metric): Promise<Forecast> => {
    const aim = {metric, columnId: goal.columnId};
    return {...aim, before: await measure(services.sql, seen, aim, now), checkAt: now + 7 * DAY};
  };
  const ofGoal = await forecastOf(goal.metric);
  const isMet = meets(goal, ofGoal.before);
  const packs = packsFilling(seen, goal.columnId).filter(pack => seen.planned.includes(pack));
  const found: Finding[] = [];
  for (const pack of isMet ? [] : packs) {
    if (goal.metric === 'coverage' || goal.metric === 'candidates')
      found.push(...firings(seen, pack, await forecastOf('candidates')), ...(await challenges(turn, seen, pack)));
    found.push(...(await briefChanges(turn, seen, pack, await forecastOf('accept-rate'))));
  }
  const advice = await consult(turn, seen, found, ofGoal);
  const rejected = await services.db.run(zql.pulseIssues.where('sheetId', pass.sheetId).where('outcome', 'rejected'));
  const focusWords = pass.focus.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const fit = ({title, detail}: Finding): number =>
    focusWords.filter(word => `${title} ${detail}`.toLowerCase().includes(word)).length;
  const chosen = [...found, ...advice.findings]
    .filter(({key}) => !rejected.some(({id}) => id === issueIdOf(pass.sheetId, key)))
    .sort((a, b) => fit(b) - fit(a))
    .slice(0, MOST_ACTIONS);
  const {note, failed} = await settleAll(turn, chosen);
  const after = await look(turn);
  const failures = failuresIn(after).length;
  const sentences = [
    pass.focus && `Focus: “${pass.focus}”.`,
    `${METRIC_NAMES[goal.metric]} is ${readingWords(goal.metric, ofGoal.before)}, against ${readingWords(goal.metric, goal.target)} by ${goal.by}.`,
    isMet ? 'The goal is met.' : limitOf(after, goal, packs),
    !isMet && packs.length === 0 && 'No step of the plan fills this column.',
    note,
    failures > 0 && `Handed to Technical: ${counted(failures, 'failed fire')}.`,
    ...verdicts,
    advice.note,
  ];
  return {note: sentences.filter(Boolean).join(' '), failed: failed || advice.failed, cost: advice.cost};
}
