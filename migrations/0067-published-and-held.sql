-- Set by a restore. Until a person clears it, nothing in the workspace starts on a schedule.
alter table workspaces add column schedules_held_at timestamptz;

-- A file that a workflow has published. `bytes` is null until all its parts are there.
create table published_files (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references workflows on delete cascade,
  file_name text not null,
  content_type text not null,
  is_changes boolean not null,
  bytes double precision,
  created_at timestamptz not null default clock_timestamp()
);
create index on published_files (sheet_id, created_at);

create table published_parts (
  file_id text not null references published_files on delete cascade,
  position integer not null,
  body bytea not null,
  primary key (file_id, position)
);
