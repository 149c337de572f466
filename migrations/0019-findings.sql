-- Decisions move from a run's items to findings. `item_keys` is made just before, by server/core/database/item-keys.ts.

-- One link or value for one record and pack, across all runs. Its id is its first item's.
create table findings (
  id text primary key references items deferrable initially deferred,
  workspace_id text not null,
  sheet_id text not null,
  record_id text not null,
  pack_key text not null,
  key text not null,
  item_id text not null,
  run_id text not null,
  fire_id text not null,
  website text,
  first_seen_at timestamptz not null default now(),
  last_seen_at timestamptz not null default now(),
  -- The record that it was found for, once a merge has carried it to another.
  found_for text,
  state text not null default 'pending' check (state in ('pending', 'canonical', 'context', 'discarded')),
  decided_by text,
  decided_at timestamptz,
  rule text,
  event_id text,
  column_id text,
  value text,
  reason text,
  note text,
  bucket text,
  deferred_at timestamptz,
  was_there boolean not null default false
);
-- A key can be longer than an index entry.
create unique index one_finding_a_key on findings (record_id, pack_key, md5(key));
create index on findings (record_id, pack_key, id);
create index on findings (record_id, column_id, id);
create index on findings (sheet_id, pack_key, state, id);
create index on findings (sheet_id, decided_by, decided_at, id);
create trigger kept before delete on findings for each row execute function refuse_change();

-- What one fire found, new or unchanged. `decided` has the state of those that had been decided by then, by item.
create table sightings (
  fire_id text primary key references fires,
  run_id text not null references runs,
  item_ids text[] not null,
  decided jsonb not null default '{}'
);
create index on sightings (run_id);

create temp table placed on commit drop as
select i.id, i.copy_of, i.run_id, i.fire_id, i.url, i.created_at, r.number, k.key,
  first_value(i.id) over (partition by i.record_id, i.pack_key, k.key order by r.number, i.created_at, i.id) as finding_id,
  case when f.input->>'want' = 'website' then null
    when f.input->>'want' not in ('articles', 'links', 'text')
      or f.connector in ('site', 'feed', 'wordpress', 'wayback', 'firecrawl-map', 'firecrawl-scrape')
      or strpos(f.input->>'params', substring(r.website from '^https?://(?:www[.])?([^/:?#]+)')) > 0
    then r.website end as website
from items i join item_keys k using (id) join runs r on r.id = i.run_id join fires f on f.id = i.fire_id
where i.copy_of is null;
create index on placed (id);
analyze placed;

-- Taking a link out of its cell after its run had closed was a decision against it, by whoever took it out.
create temp table judged on commit drop as
select p.finding_id, p.id, p.number, p.created_at, p.fire_id, p.website, t.note, t.deferred_at,
  case when t.released then 'discarded' else t.state end as state,
  case when t.released then 'Removed from its cell' else t.reason end as reason,
  case when not t.released then t.column_id end as column_id,
  case when not t.released then t.value end as value,
  t.bucket, t.was_there and not t.released as was_there,
  case when removal.id is null then t.decided_by else removal.actor_id end as decided_by,
  coalesce(removal.created_at, t.decided_at) as decided_at,
  coalesce(removal.id, t.event_id) as event_id,
  case when removal.id is null then e.rule else removal.rule end as rule
from placed p join triage t using (id)
left join events e on e.id = t.event_id
left join lateral (
  select e.* from changes c join events e on e.id = c.event_id
  where t.released and c.record_id = t.record_id and c.target = 'triage' and c.row_id = t.id and c.after->'released' = 'true'
  order by c.id desc limit 1
) removal on true;

-- A person's latest decision wins, over a rule's and over pending. Every note is kept, oldest first.
insert into findings (id, workspace_id, sheet_id, record_id, pack_key, key, item_id, run_id, fire_id, website,
  first_seen_at, last_seen_at, state, decided_by, decided_at, rule, event_id, column_id, value, reason, note, bucket,
  deferred_at, was_there)
select i.id, i.workspace_id, i.sheet_id, i.record_id, i.pack_key, latest.key,
  -- An accepted response's cells name its item, and its edits belong to its fire.
  case when i.url = '' and won.state = 'canonical' then won.id else latest.id end, latest.run_id,
  case when i.url = '' and won.state = 'canonical' then won.fire_id else latest.fire_id end,
  case when won.state = 'canonical' then won.website else latest.website end,
  i.created_at, latest.created_at, won.state, won.decided_by, won.decided_at, won.rule, won.event_id, won.column_id,
  won.value, won.reason, notes.all, won.bucket, case when won.state = 'pending' then later.at end, won.was_there
from (
  select distinct on (finding_id) * from judged
  order by finding_id, state <> 'pending' desc, (rule is null and decided_by is not null) desc,
    decided_at desc nulls last, number desc
) won
join items i on i.id = won.finding_id
join (select distinct on (finding_id) * from placed order by finding_id, number desc, created_at desc, id) latest
  using (finding_id)
join (select finding_id, max(deferred_at) as at from judged group by finding_id) later using (finding_id)
left join (
  select finding_id, string_agg(note, ' · ' order by number, note) as all
  from (select finding_id, note, min(number) as number from judged where note is not null group by 1, 2) distinct_notes
  group by finding_id
) notes using (finding_id);
set constraints all immediate;

insert into sightings (fire_id, run_id, item_ids, decided)
select fire_id, run_id, array_agg(id order by id),
  coalesce(jsonb_object_agg(id, seen_before->'state') filter (where seen_before ? 'state'), '{}')
from items group by fire_id, run_id;

-- An item outlives a pruned run if another run found it too.
alter table items add column finding_id text, drop constraint items_run_id_fkey, drop constraint items_fire_id_fkey;
alter table items disable trigger immutable;
update items i set finding_id = p.finding_id from placed p where p.id = coalesce(i.copy_of, i.id);
alter table items enable trigger immutable;
alter table items alter finding_id set not null;
create index on items (finding_id, id);

-- Earlier decisions are in the log of changes, which follows them to their findings. So does undo.
alter table changes disable trigger immutable;
update changes c set target = 'findings', row_id = p.finding_id from placed p where c.target = 'triage' and p.id = c.row_id;
update changes set target = 'findings' where target = 'triage';
alter table changes enable trigger immutable;

-- The decisions as they stood when a run was finalized.
create table final_decisions (
  run_id text not null references runs on delete cascade,
  item_id text not null,
  finding_id text not null,
  state text not null,
  decided_by text,
  decided_at timestamptz,
  event_id text,
  column_id text,
  value text,
  reason text,
  note text,
  bucket text,
  deferred_at timestamptz,
  was_there boolean not null,
  primary key (run_id, item_id)
);
insert into final_decisions
select t.run_id, t.id, p.finding_id, state, decided_by, decided_at, event_id, column_id, value, reason, note, bucket,
  deferred_at, was_there
from triage t join placed p using (id) join runs r on r.id = t.run_id where r.finalized_at is not null;

drop table triage;
drop function refuse_closed_decision;

create trigger immutable before update or delete on sightings for each row execute function refuse_change();
create trigger immutable before update or delete on final_decisions for each row execute function refuse_change();
create trigger finalized before insert on sightings for each row execute function refuse_addition_to_finalized();
create trigger finalized before insert on final_decisions for each row execute function refuse_addition_to_finalized();

-- The share lock waits for a decision under way, so that the copy includes it.
create or replace function close_run() returns trigger language plpgsql as $$
begin
  if old.closed_at is not null then
    raise exception 'This run has ended and cannot be changed.' using errcode = 'WN001';
  end if;
  new.closed_at := coalesce(new.finalized_at, new.closed_at);
  if new.finalized_at is not null then
    insert into final_decisions
    select new.id, item_id, id, state, decided_by, decided_at, event_id, column_id, value, reason, note, bucket,
      deferred_at, was_there
    from findings where record_id = new.record_id and pack_key = new.pack_key for share;
  end if;
  return new;
end $$;

-- The record that another has ended up in, through any number of merges. One that is no alias is its own.
create function survivor_of(text) returns text language sql stable as $$
  with recursive chain as (
    select id, merged_into, archived_at from records where id = $1
    union
    select r.id, r.merged_into, r.archived_at from records r join chain c on r.id = c.merged_into and c.archived_at is not null
  )
  select id from chain where merged_into is null or archived_at is null
$$;

-- Carries these records' findings to where they belong after a merge, or after one has been taken back. One stays
-- behind if that record has the same of its own, or if it is accepted and that record's cell lacks its value.
create function carry_findings(text[]) returns table (record_id text, pack_key text) language sql as $$
  with bound as (
    select distinct on (r.id, f.pack_key, f.key) f.id, f.record_id as from_id, r.id as to_id
    from findings f join records r on r.id = survivor_of(coalesce(f.found_for, f.record_id))
    where f.record_id = any($1) and r.id <> f.record_id
      and not exists (select from findings own where (own.record_id, own.pack_key, own.key) = (r.id, f.pack_key, f.key))
      and (f.state <> 'canonical'
        or strpos(e'\n' || replace(r.cells->>f.column_id, e'\r', '') || e'\n', e'\n' || f.value || e'\n') > 0)
    order by r.id, f.pack_key, f.key, f.decided_at desc nulls last
  ), carried as (
    update findings f set record_id = to_id, found_for = coalesce(found_for, from_id) from bound where f.id = bound.id
    returning from_id, to_id, f.pack_key
  )
  select distinct unnest(array[from_id, to_id]), carried.pack_key from carried
$$;

insert into pulse_states (id, workspace_id, sheet_id, record_id, bundle_key, packs)
select carried.record_id || ':' || s.bundle_key, r.workspace_id, r.sheet_id, r.id, s.bundle_key,
  jsonb_object_agg(carried.pack_key, '{"runId": null, "website": null, "finalized": false, "chips": {}}'::jsonb)
from carry_findings(array(select id from records where merged_into is not null)) carried
join records r on r.id = carried.record_id
cross join lateral (select bundle_key from pulse_states where sheet_id = r.sheet_id and packs ? carried.pack_key limit 1) s
group by carried.record_id, r.id, s.bundle_key
on conflict (id) do update set packs = excluded.packs || pulse_states.packs;

update pulse_states s set packs = coalesce((
  select jsonb_object_agg(pack.key, pack.value || jsonb_build_object('counts', counts.all, 'takenFrom', sites.all))
  from jsonb_each(s.packs) pack
  cross join lateral (
    select jsonb_build_object(
      'pending', count(*) filter (where state = 'pending'), 'canonical', count(*) filter (where state = 'canonical'),
      'context', count(*) filter (where state = 'context'), 'discarded', count(*) filter (where state = 'discarded')) as all
    from findings where record_id = s.record_id and pack_key = pack.key
  ) counts
  cross join lateral (
    select coalesce(jsonb_object_agg(website, count), '{}') as all from (
      select website, count(*) from findings
      where record_id = s.record_id and pack_key = pack.key and state = 'canonical' and website is not null group by 1
    ) each
  ) sites), '{}');

delete from queue_leases;
alter publication winnow_sync add table findings;
