create table export_profiles (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets on delete cascade,
  name text not null,
  definition jsonb not null,
  last_exported_at timestamptz,
  archived_at timestamptz
);
create index on export_profiles (sheet_id, name, id);

-- A digest of each row as a profile last wrote it. Unlike a time, it cannot miss an edit made during the export.
create table export_marks (
  profile_id text not null references export_profiles on delete cascade,
  record_id text not null,
  digest text not null,
  primary key (profile_id, record_id)
);

alter publication winnow_sync add table export_profiles;
