-- How a sheet is checked for what is new. Its id is the sheet's.
create table check_plans (
  id text primary key references sheets on delete cascade,
  workspace_id text not null references workspaces,
  watch_column_ids jsonb not null default '[]',
  schedule jsonb,
  budget double precision not null default 0,
  next_at timestamptz
);

create table checks (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text not null references sheets on delete cascade,
  status text not null default 'running' check (status in ('running', 'done', 'partial', 'cancelled')),
  started_by text,
  is_scheduled boolean not null,
  watch_column_ids jsonb not null,
  budget double precision not null,
  spent double precision not null default 0,
  total integer not null,
  live integer not null default 0,
  with_news integer not null default 0,
  nothing_new integer not null default 0,
  unchecked integer not null default 0,
  stories integer not null default 0,
  page_changes integer not null default 0,
  fact_changes integer not null default 0,
  -- For how many records each outside service gave no answer.
  silent jsonb not null default '{}',
  -- The last record that has been given a job.
  reached jsonb,
  created_at timestamptz not null default now(),
  finished_at timestamptz
);
create index on checks (sheet_id, created_at, id);
create unique index one_running_check on checks (sheet_id) where status = 'running';

-- A record's latest check. It is overwritten, so that checking again takes no more room.
create table record_checks (
  record_id text primary key references records on delete cascade,
  sheet_id text not null,
  check_id text,
  problems jsonb not null default '[]',
  -- What saves the next check some requests: the news page that was found, and the dates read from posts.
  memory jsonb not null default '{}',
  -- The paid steps that have been sent, so that a restart does not pay for one twice.
  charged text[] not null default '{}'
);
create index on record_checks (sheet_id, check_id);

-- A page as a check last read it. `snapshot_id` is a watched page's baseline, or what stands in for a 304.
create table page_reads (
  record_id text not null references records on delete cascade,
  use text not null check (use in ('stories', 'watch', 'facts')),
  key text not null,
  head jsonb not null,
  snapshot_id text references snapshots,
  primary key (record_id, use, key)
);
create index on page_reads (snapshot_id);

-- Sample sheets for which the sample web is a month on.
create table later_samples (
  id text primary key references sheets on delete cascade,
  workspace_id text not null references workspaces
);

create index on findings (sheet_id, first_seen_at, id);

alter publication winnow_sync add table check_plans, checks, later_samples;
