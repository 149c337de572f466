import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {evidenceOf} from '../../../zero-schema/enrich/evidence/evidence.ts';
import type {ShownEvidence} from '../../../zero-schema/enrich/evidence/verbs.ts';
import type {Item, SheetRecord} from '../../../zero-schema/schema.ts';
import {timestamp} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {markApart} from '../pages/off-thread.ts';
import {OverBudget} from '../pages/page-thread.ts';

type Saved = {
  body: Buffer | null;
  url: string | null;
  contentType: string | null;
  readAt: number;
  problem?: string | null;
};
type Cited = {url: string; quote: string; value?: string};

async function show({url, quote, value}: Cited, saved: Saved | undefined, whole: boolean): Promise<ShownEvidence> {
  const shown = {url, quote, page: null, problem: saved?.problem ?? null, isAwaited: false};
  if (!saved?.body) return shown;
  const reply = {url: saved.url ?? url, headers: {'content-type': saved.contentType ?? ''}, body: saved.body};
  try {
    return {...shown, page: {...(await markApart({reply, quote, value, whole})), url: reply.url, readAt: saved.readAt}};
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    return {...shown, problem: `The saved copy could not be shown. ${error.message}`};
  }
}

export async function itemEvidence({sql}: ServerScope, item: Item, whole: boolean): Promise<ShownEvidence | null> {
  const evidence = evidenceOf(item);
  if (!evidence) return null;
  const [saved] = await sql<Saved[]>`
    select s.body, coalesce(exchange->>'finalUrl', exchange->'request'->>'url') as url,
      exchange->>'contentType' as "contentType", ${item.createdAt}::float8 as "readAt"
    from snapshots s left join lateral (
      select r.exchanges->b.position::int as exchange from reply_bodies b join receipts r on r.id = b.fire_id
      where b.fire_id = ${item.fireId} and b.snapshot_id = s.id limit 1
    ) read on true
    where s.id = ${item.snapshotId}`;
  // A value's address is the page that people know, whichever service's reply was saved.
  return show(
    {...evidence, value: item.value ?? undefined},
    saved && item.value ? {...saved, url: item.url} : saved,
    whole,
  );
}

export async function cellEvidence(
  scope: ServerScope,
  record: SheetRecord,
  columnId: string,
  whole: boolean,
): Promise<ShownEvidence | null> {
  const source = record.sources[columnId];
  const item = source?.itemId ? await findRow(scope, 'items', source.itemId) : undefined;
  if (item) return itemEvidence(scope, item, whole);
  if (!source?.evidence) return null;
  const {url, at} = source.evidence;
  const [saved] = await scope.sql<Saved[]>`
    select s.body, c.url, c.content_type as "contentType", c.problem, (extract(epoch from c.read_at) * 1000)::float8 as "readAt"
    from cited_pages c left join snapshots s on s.id = c.snapshot_id
    where c.workspace_id = ${record.workspaceId} and c.url = ${url} and c.read_at >= ${timestamp(scope.sql, at)}
    order by c.read_at limit 1`;
  return {
    ...(await show(source.evidence, saved, whole)),
    isAwaited: !saved && source.connector !== 'register' && (source.kind === 'typed' || source.kind === 'model'),
  };
}
