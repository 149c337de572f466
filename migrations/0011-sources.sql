-- A pool is a sheet of kind 'sources'. This row shares its id.
create table source_pools (
  id text primary key references sheets on delete cascade,
  workspace_id text not null,
  sections jsonb not null default '[]',
  reader text not null default 'built-in' check (reader in ('built-in', 'jina')),
  how_built text not null default '',
  gaps text not null default '',
  awaits_sort boolean not null default false
);

-- What gates the corpus. The fields that people type are the cells of the record with the same id.
create table sources (
  id text primary key references records on delete cascade,
  workspace_id text not null,
  sheet_id text not null,
  lineage text not null default gen_random_uuid()::text,
  origin text not null default 'analyst-added',
  ways jsonb not null default '[]',
  flag text,
  ruling jsonb,
  override jsonb,
  decision jsonb,
  ranks jsonb not null default '{}',
  body text not null default '',
  fetched jsonb,
  checking boolean not null default false,
  fetching boolean not null default false
);
create index on sources (sheet_id, id);
create index on sources (workspace_id) where decision->>'status' = 'rejected';

create table source_texts (
  id text primary key references sources on delete cascade,
  text text not null,
  pdf bytea
);

-- One search or import: what was asked, everything that came back, and what was picked.
create table source_searches (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets on delete cascade,
  kind text not null check (kind in ('search', 'import')),
  from_id text,
  query text not null,
  provider text not null,
  engines jsonb not null default '[]',
  instance text,
  fire_id text,
  outcome text,
  candidates jsonb not null default '[]',
  picks jsonb not null default '[]',
  warnings jsonb not null default '[]',
  exhibit text,
  notes text not null default '',
  status text not null default 'open' check (status in ('open', 'exhausted')),
  created_at timestamptz not null
);
create index on source_searches (sheet_id, created_at, id);
create trigger sealed before update on source_searches for each row
  when (old.exhibit is distinct from new.exhibit or old.query <> new.query) execute function refuse_change();

create table source_drafts (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets on delete cascade,
  section text not null,
  status text not null check (status in ('writing', 'written', 'failed')),
  text text not null default '',
  findings jsonb not null default '[]',
  created_at timestamptz not null
);
create index on source_drafts (sheet_id, created_at, id);

alter publication winnow_sync add table source_pools, sources, source_searches, source_drafts;

-- A search from a typed term belongs to no record, and a pool has no runs.
alter table fires alter record_id drop not null, alter run_id drop not null,
  add constraint belongs_to_a_run check (pack_key = 'source-gate' or (record_id is not null and run_id is not null));

-- The grid's own verbs add rows and edit cells without knowing of pools, so the database keeps the gate in step.
create function adopt_sources() returns trigger language plpgsql as $$
begin
  insert into sources (id, workspace_id, sheet_id)
  select added.id, added.workspace_id, added.sheet_id from added join source_pools pool on pool.id = added.sheet_id;
  perform graphile_worker.add_job('reflect-pool', json_build_object('sheetId', id), job_key => 'reflect ' || id)
  from source_pools where id in (select sheet_id from added);
  return null;
end $$;
create trigger adopt_sources after insert on records referencing new table as added
  for each statement execute function adopt_sources();

create function follow_source() returns trigger language plpgsql as $$
begin
  if current_setting('winnow.reflecting', true) = 'on' then
    return null;
  end if;
  if exists (
    select from unnest(array['verdict', 'reason', 'status', 'rank', 'confidence', 'origin']) field
    where old.cells->(old.sheet_id || '-' || field) is distinct from new.cells->(old.sheet_id || '-' || field)
  ) then
    raise exception 'The gate sets a source''s verdict, reason, status, rank, confidence and origin. They cannot be typed.'
      using errcode = 'WN001';
  end if;
  perform graphile_worker.add_job('reflect-pool', json_build_object('sheetId', new.sheet_id), job_key => 'reflect ' || new.sheet_id);
  return null;
end $$;
create trigger follow_source after update on records for each row
  when (old.cells ? (old.sheet_id || '-status') or new.cells ? (old.sheet_id || '-status'))
  execute function follow_source();
