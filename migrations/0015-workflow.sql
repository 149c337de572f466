-- A sheet has at most one workflow, which shares its id.
create table workflows (
  id text primary key references sheets on delete cascade,
  workspace_id text not null references workspaces,
  goals jsonb not null,
  constraints jsonb not null,
  steps jsonb not null,
  settings jsonb not null,
  baseline jsonb not null,
  has_webhook boolean not null,
  pulse_at timestamptz not null,
  pulse_reason text not null,
  run_at timestamptz,
  fix_at timestamptz
);

-- Never published: a webhook's address is its key.
create table workflow_webhooks (
  sheet_id text primary key references workflows on delete cascade,
  sealed text not null
);

create table workflow_rechecks (
  record_id text not null references records on delete cascade,
  column_id text not null,
  checked_at timestamptz not null,
  is_sound boolean not null,
  primary key (record_id, column_id)
);

-- A null value is a reading that could not be taken.
create table workflow_readings (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references workflows on delete cascade,
  measure text not null,
  value double precision,
  taken_at timestamptz not null
);
create index on workflow_readings (sheet_id, taken_at, id);

create table pulse_passes (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references workflows on delete cascade,
  kind text not null,
  focus text not null,
  status text not null check (status in ('running', 'done', 'partial', 'cancelled')),
  worklist jsonb not null,
  started_at timestamptz not null
);
create index on pulse_passes (sheet_id, started_at, id);
create unique index one_running_pass on pulse_passes (sheet_id) where status = 'running';

-- A stage has finished exactly when it has a row here.
create table pulse_reviews (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null,
  pass_id text not null references pulse_passes on delete cascade,
  stage text not null,
  status text not null check (status in ('done', 'skipped', 'failed')),
  note text not null,
  cost double precision not null,
  next_check_at timestamptz,
  created_at timestamptz not null
);
create index on pulse_reviews (sheet_id, stage, created_at, id);
create index on pulse_reviews (pass_id, id);

create table pulse_issues (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references workflows on delete cascade,
  pass_id text not null,
  stage text not null,
  kind text not null,
  title text not null,
  detail text not null,
  evidence jsonb not null,
  status text not null check (status in ('open', 'closed')),
  outcome text not null,
  action_taken text,
  undoable jsonb not null,
  forecast jsonb,
  times_seen integer not null,
  created_at timestamptz not null,
  updated_at timestamptz not null
);
create index on pulse_issues (sheet_id, updated_at, id);

-- Shares its issue's id.
create table pulse_decisions (
  id text primary key references pulse_issues on delete cascade,
  workspace_id text not null,
  status text not null check (status in ('pending', 'approved', 'applied', 'rejected', 'withdrawn')),
  why text not null,
  calls jsonb not null,
  basis text not null,
  decided_by text,
  decided_at timestamptz
);

alter publication winnow_sync add table
  workflows, workflow_readings, pulse_passes, pulse_reviews, pulse_issues, pulse_decisions;
