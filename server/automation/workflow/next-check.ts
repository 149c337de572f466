import type {Review} from '../../../zero-schema/automation/workflow/rows.ts';
import type {Deferrable} from '../../../zero-schema/automation/workflow/workflow.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {timestamp} from '../../core/database/sql.ts';
import type {Outline} from './look.ts';
import type {Turn} from './turn.ts';

type Due = {due: boolean; why: string};

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** What has happened since a review that makes the goals worth another look. */
async function checkpointSince({services: {sql}}: Turn, outline: Outline, review: Review): Promise<string | undefined> {
  const {sheet, workflow} = outline;
  const since = timestamp(sql, review.createdAt);
  const ofSheet = () => sql`sheet_id = ${sheet.id}`;
  const [has] = await sql<[Record<'decided' | 'planned' | 'judged' | 'fired' | 'edited', boolean>]>`
    select
      exists (select from events where ${ofSheet()} and created_at > ${since}
        and verb in ('workflow.decide', 'workflow.test', 'workflow.undo')) as decided,
      exists (select from events where workspace_id = ${sheet.workspaceId} and created_at > ${since}
        and (verb in ('pack.save', 'prompt.save', 'connector.configure')
          or (${ofSheet()} and verb in ('workflow.save', 'workflow.copy', 'workflow.adjust_step')))) as planned,
      exists (select from findings where ${ofSheet()} and decided_at > ${since}) as judged,
      exists (select from fires where ${ofSheet()} and finished_at > ${since}) as fired,
      exists (select from events e join changes c on c.event_id = e.id where ${ofSheet()} and e.created_at > ${since}
        and (c.target <> 'cell' or c.column_id = any(${[sheet.nameColumnId, sheet.websiteColumnId, ...workflow.goals.map(({columnId}) => columnId)]}::text[]))
        and c.target in ('cell', 'records', 'columns')) as edited`;
  return [
    has.decided && 'A decision was answered.',
    has.planned && 'Its goals, plan or connectors have changed.',
    has.judged && 'People have judged results.',
    has.fired && 'There are new results.',
    has.edited && 'The rows that its goals count have changed.',
  ].find(each => each !== false);
}

/**
 * Whether a reviewer's date holds it back or makes it due. Undefined when it has no date. Only a finished review sets
 * one, so a skipped pass cannot push it on.
 */
export async function dueByDate(turn: Turn, outline: Outline, reviewer: Deferrable): Promise<Due | undefined> {
  const {services, pass, now} = turn;
  const deferral = outline.workflow.deferrals[reviewer];
  if (deferral && now < deferral.until)
    return {due: false, why: `It is deferred until ${dayOf(deferral.until)}: ${deferral.reason}`};
  const reviews = zql.pulseReviews.where('sheetId', pass.sheetId).where('stage', reviewer);
  const last = await services.db.run(reviews.where('status', '!=', 'skipped').orderBy('createdAt', 'desc').one());
  if (last?.status === 'failed') return {due: true, why: 'Its last review did not finish.'};
  if (deferral && (last?.createdAt ?? 0) < deferral.until) return {due: true, why: 'Its deferral has ended.'};
  if (!last?.nextCheckAt) return undefined;
  if (now >= last.nextCheckAt) return {due: true, why: `Its next check was set for ${dayOf(last.nextCheckAt)}.`};
  const checkpoint = reviewer === 'goal' && (await checkpointSince(turn, outline, last));
  return checkpoint
    ? {due: true, why: checkpoint}
    : {due: false, why: `Its next check is on ${dayOf(last.nextCheckAt)}.`};
}
