-- A workspace's own packs, and its edits to the built-in ones.
create table packs (
  id text primary key,
  workspace_id text not null references workspaces,
  key text not null,
  definition jsonb not null,
  archived_at timestamptz,
  unique (workspace_id, key)
);

create table connector_accounts (
  id text primary key,
  workspace_id text not null references workspaces,
  account text not null,
  base_url text,
  has_key boolean not null default false,
  terms_accepted_at timestamptz,
  unique (workspace_id, account)
);

create table runs (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets,
  record_id text not null references records,
  pack_key text not null,
  number integer not null,
  website text,
  created_at timestamptz not null default now(),
  finalized_at timestamptz,
  finalized_by text,
  unique (record_id, pack_key, number)
);

create table fires (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets,
  record_id text not null references records,
  pack_key text not null,
  run_id text not null references runs,
  step_id text not null,
  connector text not null,
  batch_id text,
  input jsonb not null,
  status text not null check (
    status in ('queued', 'firing', 'found', 'not_found', 'error', 'rate_limited', 'cancelled')
  ),
  reason text,
  cause text,
  advice text,
  http_status integer,
  item_count integer not null default 0,
  credits double precision not null default 0,
  attempts integer not null default 0,
  requested_by text,
  created_at timestamptz not null default clock_timestamp(),
  started_at timestamptz,
  retry_at timestamptz,
  finished_at timestamptz
);
create index on fires (record_id, pack_key, created_at, id);
create index on fires (run_id);
create index on fires (sheet_id, pack_key);
create unique index one_live_fire on fires (run_id, step_id) where status in ('queued', 'firing');

create table receipts (
  id text primary key references fires on delete cascade,
  workspace_id text not null,
  exchanges jsonb not null,
  notes jsonb not null,
  facts jsonb not null,
  ms integer not null
);

create table reply_bodies (
  fire_id text not null references receipts on delete cascade,
  position integer not null,
  body bytea not null,
  primary key (fire_id, position)
);

create table items (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null,
  record_id text not null references records,
  pack_key text not null,
  run_id text not null references runs,
  fire_id text not null references fires,
  step_id text not null,
  connector text not null,
  url text not null,
  url_key text not null,
  title text not null,
  excerpt text not null,
  publisher text,
  published_at timestamptz,
  confidence integer not null,
  reasons jsonb not null,
  details jsonb not null,
  created_at timestamptz not null default now()
);
create index on items (run_id, id);
create index on items (record_id, pack_key, id);
create index on items (fire_id);
create trigger immutable before update or delete on items for each row execute function refuse_change();

-- The decision on an item. column_id and value say what accepting it wrote, so that it can be withdrawn.
create table triage (
  id text primary key references items on delete cascade,
  workspace_id text not null,
  sheet_id text not null,
  record_id text not null,
  pack_key text not null,
  run_id text not null,
  state text not null default 'pending' check (state in ('pending', 'canonical', 'context', 'discarded')),
  decided_by text,
  decided_at timestamptz,
  event_id text,
  column_id text,
  value text,
  reason text,
  note text
);
create index on triage (run_id, id);
create index on triage (record_id, column_id, id);
create index on triage (sheet_id, pack_key, state, id);

-- What the grid shows for a record and a bundle (or lone pack). Derived from runs, fires and triage.
create table pulse_states (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets,
  record_id text not null references records,
  bundle_key text not null,
  packs jsonb not null
);
create index on pulse_states (sheet_id, bundle_key, id);
create index on pulse_states (record_id);

-- A pool that stops beating has died, and its jobs are handed to the others.
create table worker_pools (
  id text primary key,
  seen_at timestamptz not null default now()
);

alter publication winnow_sync add table packs, connector_accounts, runs, fires, receipts, items, triage, pulse_states;

-- When each host or service may next be asked, shared by all workers. Losing it in a crash does no harm.
create unlogged table paces (
  key text primary key,
  free_at timestamptz not null
);
