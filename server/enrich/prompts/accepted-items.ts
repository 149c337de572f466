import {tokensIn} from '../../../zero-schema/enrich/fires/templates.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {FirePlan} from '../fires/plan-fire.ts';

const MOST_ITEMS = 50;
const EXCERPT_LENGTH = 400;

/** A record's accepted items as a model reads them, newest first. The wording of a prompt's own answers is in cells. */
export async function acceptedItemsText({sql}: Pick<Work, 'sql'>, recordId: string): Promise<string> {
  const items = await sql<{title: string; url: string; day: string | null; excerpt: string}[]>`
    select title, url, day, excerpt from (
      select distinct on (t.key) title, coalesce(t.value, url) as url, left(excerpt, ${EXCERPT_LENGTH}) as excerpt,
        to_char(published_at at time zone 'UTC', 'YYYY-MM-DD') as day
      from items i join findings t on t.item_id = i.id
      where t.record_id = ${recordId} and t.state = 'canonical' and url <> '' and i.value is null
      order by t.key, i.created_at desc
    ) accepted order by day desc nulls last, url limit ${MOST_ITEMS}`;
  const entries = items.map(({title, url, day, excerpt}) =>
    [`- ${title}${day ? ` (${day})` : ''}`, url, excerpt].filter(Boolean).join('\n  '),
  );
  return entries.join('\n') || '(none)';
}

export async function withAcceptedItems<Plan extends Pick<FirePlan, 'step' | 'subject'>>(
  work: Pick<Work, 'sql'>,
  plan: Plan,
): Promise<Plan> {
  const tokens = Object.values(plan.step.params).flatMap(tokensIn);
  if (!tokens.some(token => token.toLowerCase() === 'accepted items')) return plan;
  return {...plan, subject: {...plan.subject, accepted: await acceptedItemsText(work, plan.subject.record.id)}};
}
