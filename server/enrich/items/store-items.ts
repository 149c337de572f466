import {isDeepStrictEqual} from 'node:util';
import {type Headline, Stories} from '../../../connectors/extractors/stories/copies.ts';
import type {Story} from '../../../connectors/extractors/stories/item.ts';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {findingKey} from '../../../zero-schema/core/links/finding-key.ts';
import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import {restsOnWebsite} from '../../../zero-schema/sheets/fields/field.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import {valueKey} from '../../../zero-schema/sheets/fields/values.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {jointly} from '../../core/database/jointly.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {FireJob} from '../fires/hooks.ts';

/** `key` is for something that neither its address nor its value identifies, such as a change to a page. */
export type Found = Story & {snapshotId?: string; key?: string};

type Placed = Found & Headline & {id: string; key: string; stepId: string; findingId: string; copyOf: string | null};
type Known = Placed & {state: TriageState; isInRun: boolean};

type RunState = {id: string; isFinalized: boolean; isOpen: boolean; known: Known[]};

/** Each run, with every item of its record's findings for its pack, each finding's latest first. */
const readRuns = jointly(async (sql, runIds: string[]) => {
  const runs = await sql<RunState[]>`
    select run.id, finalized_at is not null as "isFinalized", closed_at is null as "isOpen", to_jsonb(array(
      select to_jsonb(known) from (
        select i.id, f.id as "findingId", f.key, f.state, i.copy_of as "copyOf", i.step_id as "stepId", i.url, i.title,
          i.value, i.quote, i.excerpt, i.publisher, i.published_at as "publishedAt", i.confidence, i.relevance, i.details,
          coalesce(i.details->'post' = 'true', false) as "isPost",
          i.id in (select unnest(item_ids) from sightings where run_id = run.id) as "isInRun"
        from findings f join items i on i.finding_id = f.id
        where f.record_id = run.record_id and f.pack_key = run.pack_key
        order by i.id = f.item_id desc, i.created_at desc
      ) known)) as known
    from runs run where id = any(${runIds}::text[])`;
  return new Map(runs.map(run => [run.id, run]));
});

const dayOf = ({publishedAt}: Found): number => Math.floor(Date.parse(publishedAt ?? '') / 86_400_000);

/** In a list, which connector answers first is chance, so its own wording of a known link is no change. */
function isUnchanged(known: Known, item: Placed, isList: boolean): boolean {
  if (item.url === '') return true;
  const gist = (each: Placed): unknown[] => [each.title, each.confidence, each.relevance ?? null];
  const rest = (each: Placed): unknown[] => [
    each.stepId,
    each.value ? [each.value, each.quote, each.url] : null,
    each.excerpt ?? '',
    dayOf(each),
    JSON.parse(JSON.stringify(each.details ?? {})),
  ];
  const isOtherWording = isList && known.stepId !== item.stepId;
  return isDeepStrictEqual(gist(known), gist(item)) && (isOtherWording || isDeepStrictEqual(rest(known), rest(item)));
}

/** Points each copy at the story that it repeats. Of those that arrive together, the earliest is the original. */
function foldCopies(name: string, known: readonly Placed[], fresh: readonly Placed[]): void {
  const stories = new Stories(name, known);
  const date = (item: Placed): number => Date.parse(item.publishedAt ?? '') || Number.MAX_SAFE_INTEGER;
  for (const item of fresh.toSorted((a, b) => date(a) - date(b))) {
    const story = stories.find(item);
    if (story) Object.assign(item, {copyOf: story.copyOf ?? story.id, findingId: story.findingId});
    stories.add(item);
  }
}

/** The website that a fire's results rest on. A search for stories by name owes it nothing. */
function websiteRead({fire: {input, connector}, pack}: FireJob): string | null {
  const host = URL.parse(input.website ?? '')?.hostname;
  const field = fieldOf(pack);
  if (!host || !restsOnWebsite(field)) return null;
  const isJudgedByIt = pack.shape === 'single' && field.holds !== 'text';
  const isRead =
    CATALOGUE[connector].needs.includes('website') || JSON.stringify(input.params).includes(bareHost(host));
  return isJudgedByIt || isRead || connector === 'feed' ? input.website : null;
}

type NewItems = {job: FireJob; items: readonly Placed[]; website: string | null};

const insertItems = jointly((sql, all: NewItems[]) => {
  const items = all.flatMap(({job: {fire, step}, items, website}) => {
    const {id: fireId, workspaceId, sheetId, recordId, packKey, runId, connector} = fire;
    const place = {fireId, workspaceId, sheetId, recordId, packKey, runId, connector, website};
    return items.map(item => ({...item, ...place, contentType: item.contentType ?? step?.contentType}));
  });
  return sql`
    with given as (
      select * from jsonb_to_recordset(${jsonb(sql, items)}) as i (id text, "workspaceId" text, "sheetId" text,
        "recordId" text, "packKey" text, "runId" text, "fireId" text, "stepId" text, connector text, website text,
        url text, key text, title text, excerpt text, publisher text, "publishedAt" timestamptz, confidence integer,
        reasons jsonb, details jsonb, relevance integer, "relevanceReasons" jsonb, "contentType" text, "copyOf" text,
        "findingId" text, value text, quote text, "snapshotId" text)
    ), added as (
      insert into items (id, workspace_id, sheet_id, record_id, pack_key, run_id, fire_id, step_id, connector,
        url, url_key, title, excerpt, publisher, published_at, confidence, reasons, details,
        relevance, relevance_reasons, content_type, copy_of, finding_id, value, quote, snapshot_id)
      select id, "workspaceId", "sheetId", "recordId", "packKey", "runId", "fireId", "stepId", connector, url, key, title,
        coalesce(excerpt, ''), publisher, "publishedAt", confidence, coalesce(reasons, '[]'), coalesce(details, '{}'),
        relevance, coalesce("relevanceReasons", '[]'), "contentType", "copyOf", "findingId", value, quote, "snapshotId"
      from given
    )
    insert into findings (id, workspace_id, sheet_id, record_id, pack_key, key, item_id, run_id, fire_id, website)
    select id, "workspaceId", "sheetId", "recordId", "packKey", key, id, "runId", "fireId", website
    from given where "findingId" = id`;
});

type Sighting = {fireId: string; runId: string; itemIds: string[]; decided: Record<string, TriageState | undefined>};

const insertSighting = jointly(
  (sql, sightings: Sighting[]) => sql`
    insert into sightings (fire_id, run_id, item_ids, decided)
    select * from jsonb_to_recordset(${jsonb(sql, sightings)}) as s ("fireId" text, "runId" text, "itemIds" text[], decided jsonb)
    on conflict do nothing`,
);

/** An accepted value keeps the website that it was taken from, until a person settles it. */
async function seeAgain(sql: Sql, {fire}: FireJob, items: readonly Placed[], website: string | null): Promise<void> {
  const latest = items.toSorted((a, b) => Number(a.copyOf === null) - Number(b.copyOf === null));
  const seen = new Map(latest.map(({id, findingId, copyOf}) => [findingId, {findingId, itemId: copyOf ? null : id}]));
  await sql`
    update findings f set item_id = coalesce("itemId", item_id), run_id = ${fire.runId}, fire_id = ${fire.id},
      last_seen_at = now(), website = case when state = 'canonical' then website else ${website} end
    from jsonb_to_recordset(${jsonb(sql, [...seen.values()])}) as seen ("findingId" text, "itemId" text)
    where f.id = "findingId"`;
}

/**
 * Adds what a fire found to its run, and returns lines for the receipt. A link is listed once a run, an unchanged item
 * is stored once, and what has a finding already keeps its decision.
 */
export async function storeItems({sql}: Work, job: FireJob, found: readonly Found[]): Promise<string[]> {
  if (found.length === 0) return [];
  const {fire, pack} = job;
  const run = (await readRuns(sql, fire.runId)).get(fire.runId);
  if (!run || run.isFinalized) return ['The run had been finalized, so nothing was added to it.'];

  const known = run.known.map(item => (item.copyOf ? {...item, key: findingKey(item)} : item));
  const byKey = Map.groupBy(known, ({key}) => key);
  const sighted = new Map<string, Placed>();
  const [fresh, changed, again]: [Placed[], Placed[], Placed[]] = [[], [], []];
  for (const each of found) {
    const [id, key] = [randomId(), each.key ?? (each.value ? valueKey(fieldOf(pack), each.value) : findingKey(each))];
    if (sighted.has(key)) continue;
    const earlier = byKey.get(key) ?? [];
    const {findingId = id, copyOf = null} = earlier.find(({copyOf}) => copyOf === null) ?? earlier[0] ?? {};
    const confidence = Math.round(each.confidence ?? 0);
    const item = {
      ...each,
      id,
      key,
      findingId,
      copyOf,
      confidence,
      stepId: fire.stepId,
      isPost: each.details?.post === true,
    };
    const listed = earlier.find(({isInRun}) => isInRun);
    const same = listed ?? earlier.find(old => old.copyOf === copyOf && isUnchanged(old, item, pack.shape === 'list'));
    sighted.set(key, same ?? item);
    if (earlier.length === 0) fresh.push(item);
    else if (!listed) again.push(same ?? item);
    if (earlier.length > 0 && !same) changed.push(item);
  }
  if (fieldOf(pack).reads.by === 'articles') foldCopies(fire.input.name, known, fresh);

  const website = websiteRead(job);
  const stateOf = new Map(known.map(({findingId, state}) => [findingId, state]));
  const returned = [...again, ...fresh.filter(({findingId}) => stateOf.has(findingId))];
  const decided = returned.filter(({findingId}) => stateOf.get(findingId) !== 'pending');
  if (fresh.length + changed.length > 0) await insertItems(sql, {job, items: [...fresh, ...changed], website});
  if (returned.length > 0 && run.isOpen) await seeAgain(sql, job, returned, website);
  await insertSighting(sql, {
    fireId: fire.id,
    runId: fire.runId,
    itemIds: [...sighted.values()].map(({id}) => id),
    decided: Object.fromEntries(decided.map(({id, findingId}) => [id, stateOf.get(findingId)])),
  });

  const tallies = [
    [found.length - fresh.length - again.length, 'already listed for this record, and not added again'],
    [fresh.filter(item => item.copyOf).length, 'folded into another item, as a copy'],
    [decided.filter(item => !item.copyOf).length, 'decided in an earlier run'],
  ] as const;
  return tallies.flatMap(([count, words]) => (count > 0 ? `${count} of ${found.length} ${words}` : []));
}
