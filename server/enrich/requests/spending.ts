import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {PURPOSES, readSpending, type SpendingLine} from '../../../zero-schema/enrich/connectors/spending.ts';
import {implement} from '../../core/verbs/handler.ts';
import {thisMonth} from './ledger.ts';

type Line = SpendingLine & {by: 'connector' | 'sheet' | 'person' | 'purpose'};

const NAMES: Record<Line['by'], Partial<Record<string, string>>> = {
  connector: Object.fromEntries(Object.entries(CATALOGUE).map(([id, {label}]) => [id, label])),
  purpose: PURPOSES,
  sheet: {},
  person: {},
};

export const spendingHandler = implement(readSpending, async ({sql, actor}) => {
  const lines = await sql<Line[]>`
    select part.by, part.name, count(*)::int as requests, sum(credits) as credits, sum(dollars) as dollars
    from ledger l
    left join sheets s on s.id = l.sheet_id
    left join members m on m.id = l.user_id
    cross join lateral (values
      ('connector', l.connector, l.connector), ('purpose', l.purpose, l.purpose),
      ('sheet', l.sheet_id, coalesce(s.name, 'No sheet')), ('person', l.user_id, coalesce(m.name, 'Winnow'))
    ) part (by, id, name)
    where l.workspace_id = ${actor.workspaceId} and ${thisMonth(sql)} and (credits > 0 or dollars > 0)
    group by part.by, part.id, part.name order by 4 desc, 2`;
  const of = (part: Line['by']): SpendingLine[] =>
    lines.flatMap(({by, name, ...sums}) =>
      by === part ? {name: (Object.hasOwn(NAMES[by], name) && NAMES[by][name]) || name, ...sums} : [],
    );
  return {connector: of('connector'), sheet: of('sheet'), person: of('person'), purpose: of('purpose')};
});
