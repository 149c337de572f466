create table digests (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text not null references sheets on delete cascade,
  -- Whom it is for: a saved view's id, or a mark of the filter. A finding goes to one audience once.
  audience text not null,
  view_name text,
  title text not null,
  introduction text not null,
  time_zone text not null,
  created_by text,
  created_at timestamptz not null
);
create index on digests (sheet_id, created_at);

-- A kept finding as it read when the digest was made.
create table digest_entries (
  digest_id text not null references digests on delete cascade,
  position integer not null,
  finding_id text not null,
  record_id text not null references records on delete cascade,
  organisation text not null,
  entry jsonb not null,
  primary key (digest_id, position)
);
create index on digest_entries (record_id);
