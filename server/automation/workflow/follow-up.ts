import {
  type Cause,
  type Forecast,
  METRIC_NAMES,
  type Metric,
  readingWords,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {type Sql, timestamp} from '../../core/database/sql.ts';
import {type Outline, packsFilling} from './look.ts';
import {isFilled, measure} from './measure.ts';
import {type Turn, within} from './turn.ts';

/** What an action's own fires and rechecks came to. A finding belongs to the fire that first found it. */
type Effect = Record<'tried' | 'offered' | 'filled' | 'accepted' | 'judged' | 'credits' | 'renewed', number>;

/** `gain` is null while there is nothing to judge by. */
type Reading = {gain: boolean | null; words: string};

async function effectOf(sql: Sql, outline: Outline, columnId: string, cause: Cause): Promise<Effect> {
  const since = timestamp(sql, cause.since);
  const [effect] = await sql<[Effect]>`
    with own as (
      select id, record_id, credits from fires
      where sheet_id = ${outline.sheet.id} and finished_at is not null and status <> 'cancelled'
        and pack_key = any(${packsFilling(outline, columnId).map(({key}) => key)}::text[])
        and (coalesce(batch_id, id) = any(${cause.started}::text[])
          or (created_at >= ${since} and pack_key || ' ' || step_id = any(${cause.steps}::text[])))
    ), found as (
      select t.record_id, t.state,
        ${isFilled(sql, columnId)} and r.sources->${columnId}::text->>'kind' = 'accepted' as holds_accepted
      from own join items i on i.fire_id = own.id join findings t on t.id = i.id
        join records r on r.id = t.record_id and r.archived_at is null
      where not t.was_there
    )
    select (select count(distinct record_id)::int from own) as tried,
      (select coalesce(sum(credits), 0) from own) as credits,
      count(distinct record_id) filter (where state in ('pending', 'canonical'))::int as offered,
      count(distinct record_id) filter (where state = 'canonical' and holds_accepted)::int as filled,
      count(*) filter (where state = 'canonical')::int as accepted,
      count(*) filter (where state in ('canonical', 'discarded'))::int as judged,
      (select count(*)::int from workflow_rechecks
        where ${cause.rechecks} and column_id = ${columnId} and is_sound and checked_at >= ${since}) as renewed
    from found`;
  return effect;
}

const READINGS: Record<Metric, (effect: Effect, before: number | null) => Reading> = {
  candidates: ({tried, offered}) => ({
    gain: offered > 0,
    words: `it gave ${offered} of ${counted(tried, 'missing row')} a suggestion that nobody has discarded`,
  }),
  coverage: ({offered, filled}) => ({
    gain: filled > 0,
    words: `${counted(filled, 'cell holds', 'cells hold')} a value that it found${
      offered > filled ? `, and ${counted(offered - filled, 'row has', 'rows have')} a suggestion from it unused` : ''
    }`,
  }),
  freshness: ({renewed, filled}) => ({
    gain: renewed + filled > 0,
    words: `it renewed ${counted(renewed + filled, 'value')}`,
  }),
  'accept-rate': ({accepted, judged}, before) =>
    judged === 0 || before === null
      ? {gain: null, words: judged === 0 ? 'none of its results has been judged' : 'there was no rate before it'}
      : {
          gain: (100 * accepted) / judged > before,
          words: `people accepted ${accepted} of its ${counted(judged, 'judged result')}, against ${readingWords('accept-rate', before)} before`,
        },
  cost: ({accepted, credits}, before) =>
    accepted === 0 || before === null
      ? {gain: null, words: accepted === 0 ? 'none of its results has been accepted' : 'there was no cost before it'}
      : {
          gain: credits / accepted < before,
          words: `each accepted value cost ${readingWords('cost', credits / accepted)}, against ${readingWords('cost', before)} before`,
        },
};

async function verdictOn({services: {sql}, now}: Turn, outline: Outline, forecast: Forecast): Promise<string> {
  const {metric, columnId, before, cause, checkAt} = forecast;
  const {gain, words} =
    cause && (cause.rechecks || cause.started.length + cause.steps.length > 0)
      ? READINGS[metric](await effectOf(sql, outline, columnId, cause), before)
      : {gain: null, words: 'no result can be traced to it'};
  const word = gain
    ? 'It worked'
    : now < checkAt
      ? 'Too early to tell'
      : gain === null
        ? 'Cannot tell'
        : 'It did not work';
  const after = await measure(sql, outline, forecast, now);
  const drifted =
    metric === 'coverage' &&
    after !== before &&
    ` ${METRIC_NAMES[metric]} went from ${readingWords(metric, before)} to ${readingWords(metric, after)} in all. Values that were typed or found otherwise are not counted.`;
  return `${word}: ${words}.${drifted || ''}`;
}

/** Judges each earlier action by what it caused, until its date. Gives the new verdicts and the next such date. */
export async function followUp(turn: Turn, outline: Outline): Promise<{verdicts: string[]; checkAt: number}> {
  const {services, pass, now} = turn;
  const verdicts: string[] = [];
  let checkAt = Number.POSITIVE_INFINITY;
  for (const {id, title, forecast} of await services.db.run(
    zql.pulseIssues.where('sheetId', pass.sheetId).where('outcome', 'fixed').where('passId', '!=', pass.id),
  )) {
    if (!forecast || forecast.isFinal) continue;
    const verdict = await verdictOn(turn, outline, forecast);
    const isFinal = now >= forecast.checkAt;
    await within(turn, ({tx}) => tx.mutate.pulseIssues.update({id, forecast: {...forecast, verdict, isFinal}}));
    if (!isFinal) checkAt = Math.min(checkAt, forecast.checkAt);
    if (verdict !== forecast.verdict) verdicts.push(`On “${title}”. ${verdict}`);
  }
  return {verdicts, checkAt};
}
