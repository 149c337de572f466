create table views (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text not null references sheets on delete cascade,
  owner_id text,
  name text not null,
  shared boolean not null,
  definition jsonb not null
);
create index on views (sheet_id, name, id);

create table comments (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text not null references sheets on delete cascade,
  record_id text not null references records on delete cascade,
  author_id text,
  text text not null,
  created_at timestamptz not null,
  archived_at timestamptz
);
create index on comments (record_id, created_at, id);
create index on comments (sheet_id, created_at, id);

-- One row a person, so a new link ends the one before it.
create table password_resets (
  user_id text primary key references members,
  token_hash text not null unique,
  created_by text,
  expires_at timestamptz not null
);

create index on records (merged_into) where merged_into is not null;

alter publication winnow_sync add table views, comments;
