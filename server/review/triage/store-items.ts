import {type Headline, Stories} from '../../../connectors/extractors/stories/copies.ts';
import type {Story} from '../../../connectors/extractors/stories/item.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {jsonb} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {FireJob} from '../../enrich/fires/hooks.ts';
import {seenBeforeIn} from './seen-before.ts';

type Listed = Headline & {id: string; key: string; copyOf: string | null};

/** Points each copy at the story that it repeats. Of those that arrive together, the earliest is the original. */
function foldCopies(name: string, listed: readonly Listed[], fresh: readonly Listed[]): void {
  const stories = new Stories(name, listed);
  const date = (item: Listed): number => Date.parse(item.publishedAt ?? '') || Number.MAX_SAFE_INTEGER;
  for (const item of fresh.toSorted((a, b) => date(a) - date(b))) {
    const story = stories.find(item);
    item.copyOf = story ? (story.copyOf ?? story.id) : null;
    stories.add(item);
  }
}

/** Adds what a fire found to its run, pending, and returns lines for the receipt. A link is listed once a run. */
export async function storeItems({sql}: Work, job: FireJob, found: readonly Story[]): Promise<string[]> {
  if (found.length === 0) return [];
  const {fire, pack, step} = job;
  const [run] = await sql<{isFinalized: boolean; isOpen: boolean}[]>`
    select finalized_at is not null as "isFinalized", closed_at is null as "isOpen" from runs where id = ${fire.runId}`;
  if (!run || run.isFinalized) return ['The run had been finalized, so nothing was added to it.'];

  const listed = await sql<Listed[]>`
    select id, url_key as key, title, publisher, to_jsonb(published_at) as "publishedAt", copy_of as "copyOf",
      coalesce(details->'post' = 'true', false) as "isPost"
    from items where run_id = ${fire.runId}`;
  const keys = new Set(listed.map(({key}) => key));
  const earlier = await seenBeforeIn(sql, job);
  const fresh = found
    .filter(({url}) => url === '' || (!keys.has(urlKey(url)) && keys.add(urlKey(url))))
    .map(item => ({...item, id: randomId(), key: urlKey(item.url), copyOf: null, isPost: item.details?.post === true}))
    .map(item => ({...item, confidence: Math.round(item.confidence ?? 0), seenBefore: earlier(item)}));
  if (pack.want === 'articles') foldCopies(fire.input.name, listed, fresh);

  await sql`
    with added as (
      insert into items (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, step_id, connector,
        url, url_key, title, excerpt, publisher, published_at, confidence, reasons, details,
        relevance, relevance_reasons, content_type, copy_of, seen_before)
      select i.id, ${fire.workspaceId}, ${fire.sheetId}, ${fire.recordId}, ${fire.packKey}, ${fire.runId}, ${fire.id},
        ${fire.stepId}, ${fire.connector}, url, key, title, coalesce(excerpt, ''), publisher, "publishedAt",
        confidence, coalesce(reasons, '[]'), coalesce(details, '{}'), relevance, coalesce("relevanceReasons", '[]'),
        coalesce("contentType", ${step?.contentType ?? null}), "copyOf", "seenBefore"
      from jsonb_to_recordset(${jsonb(sql, fresh)}) as i (id text, url text, key text, title text, excerpt text,
        publisher text, "publishedAt" timestamptz, confidence integer, reasons jsonb, details jsonb, relevance integer,
        "relevanceReasons" jsonb, "contentType" text, "copyOf" text, "seenBefore" jsonb)
      returning *
    )
    insert into triage (id, workspace_id, sheet_id, record_id, pack_key, run_id, is_open, seen)
    select id, workspace_id, sheet_id, record_id, pack_key, run_id, ${run.isOpen}, seen_before is not null
    from added where copy_of is null`;

  const tallies = [
    [found.length - fresh.length, 'already listed for this record, and not added again'],
    [fresh.filter(item => item.copyOf).length, 'folded into another item, as a copy'],
    [fresh.filter(item => item.seenBefore && !item.copyOf).length, 'decided in an earlier run'],
  ] as const;
  return tallies.flatMap(([count, words]) => (count > 0 ? `${count} of ${found.length} ${words}` : []));
}
