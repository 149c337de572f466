-- The most that paid connectors may spend in a calendar month (UTC). Null lifts the cap.
alter table workspaces add column monthly_cap double precision default 1000;

-- The most that a fire can cost. It counts against the caps until the fire ends and its true cost is known.
alter table fires add column held double precision not null default 0;
create index on fires (workspace_id, created_at) where held > 0 or credits > 0;
create index on fires (batch_id) where held > 0 or credits > 0;
create index on fires (batch_id, record_id) where status in ('queued', 'firing');

-- The fires of one gesture. A single fire has a row here too, with the fire's own id and its record.
create table batches (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text not null references sheets on delete cascade,
  bundle_key text not null,
  record_id text,
  status text not null default 'running' check (status in ('running', 'paused', 'cancelled', 'done')),
  started_by text,
  via text not null,
  orders jsonb not null default '[]',
  params jsonb not null default '{}',
  cap double precision not null,
  spent double precision not null default 0,
  total integer not null,
  live integer not null default 0,
  found integer not null default 0,
  nothing integer not null default 0,
  errors integer not null default 0,
  skipped integer not null default 0,
  capped integer not null default 0,
  probing boolean not null default false,
  pause jsonb,
  estimated_ms double precision not null default 0,
  resumed_at timestamptz not null default now(),
  ended_at_resume integer not null default 0,
  created_at timestamptz not null default clock_timestamp(),
  finished_at timestamptz
);
create index on batches (sheet_id, started_by, created_at, id);
create index on batches (sheet_id, record_id, created_at, id);

-- Each row's way along the chain. Workers write here and never to the batch, so they do not queue behind each other.
create table batch_rows (
  batch_id text not null references batches on delete cascade,
  record_id text not null,
  position integer not null,
  state text not null default 'waiting' check (state in ('waiting', 'live', 'found', 'nothing', 'errors', 'skipped')),
  tries jsonb not null default '[]',
  capped boolean not null default false,
  -- Whether steps that were tried before this batch are fired too.
  again boolean not null,
  primary key (batch_id, record_id)
);
create index on batch_rows (batch_id, state, position);

alter publication winnow_sync add table batches;
