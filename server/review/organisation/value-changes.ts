import {shorten} from '../../../connectors/providers/shared/text.ts';
import type {Happening} from '../../../zero-schema/review/organisation/happening.ts';
import {FACT_CHANGES} from '../../../zero-schema/review/updates/packs.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import type {Cell} from '../../../zero-schema/sheets/records/cell.ts';
import type {Sql} from '../../core/database/sql.ts';

export type ValueChange = Happening & {columnId: string; isAccepted: boolean};

type Write = {
  id: string;
  columnId: string;
  before: Cell;
  after: Cell;
  who: string | null;
  at: number;
  isUpdate: boolean;
};

const LATEST = 500;
const SHOWN_LENGTH = 120;

/** A write that was put back, by undo or by hand, is no part of the organisation's story. */
function standing(writes: readonly Write[]): Write[] {
  const stack: Write[] = [];
  for (const write of writes) {
    if (stack.at(-1)?.before.text === write.after.text) stack.pop();
    else stack.push(write);
  }
  return stack;
}

function changeOf({id, before, after: {text, source}, who, at}: Write, column: Column): ValueChange {
  const isAccepted = source?.kind === 'accepted';
  const isUnchecked = source?.rule !== undefined || source?.kind === 'repaired';
  const how = isAccepted ? 'accepted' : source ? 'entered' : 'imported';
  return {
    id,
    columnId: column.id,
    isAccepted,
    label: 'Changed',
    title: `${column.name} changed to ${shorten(text, SHOWN_LENGTH)}`,
    url: source?.evidence?.url ?? '',
    origin: `It was ${shorten(before.text, SHOWN_LENGTH)}${who && !isUnchecked ? ` · ${how} by ${who}` : ''}`,
    publishedAt: null,
    isMonthOnly: false,
    closesAt: null,
    seenAt: at,
    passages: [],
    note: null,
    isUnchecked,
  };
}

/** Each time that one value of these columns gave way to another. A check's changed facts are told as findings. */
export async function valueChanges(sql: Sql, recordId: string, columns: readonly Column[]): Promise<ValueChange[]> {
  const writes = await sql<Write[]>`
    select c.id::text, c.column_id as "columnId", c.before, c.after, m.name as who,
      round(extract(epoch from e.created_at) * 1000)::float8 as at,
      exists (select from findings where record_id = c.record_id and pack_key = ${FACT_CHANGES.key} and event_id = e.id) as "isUpdate"
    from changes c join events e on e.id = c.event_id left join members m on m.id = e.actor_id
    where c.record_id = ${recordId} and c.target = 'cell' and c.before->>'text' <> c.after->>'text'
    order by c.id desc limit ${LATEST}`;
  const byColumn = Map.groupBy(writes.toReversed(), ({columnId}) => columnId);
  return columns.flatMap(column =>
    standing(byColumn.get(column.id) ?? [])
      .filter(({before, after, isUpdate}) => before.text.trim() && after.text.trim() && !isUpdate)
      .map(write => changeOf(write, column)),
  );
}
