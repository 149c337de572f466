-- A trial is a batch on a few varied rows. `accept_above` is the confidence at which a fill's rule accepts.
alter table batches add column is_trial boolean not null default false, add column accept_above real;

create table saved_bundles (
  workspace_id text not null references workspaces,
  key text not null,
  name text not null,
  pack_keys text[] not null,
  primary key (workspace_id, key)
);

-- The page that a person gave as evidence for a cell, as it was read then. `problem` says why it could not be.
create table cited_pages (
  record_id text not null references records on delete cascade,
  url text not null,
  workspace_id text not null,
  snapshot_id text references snapshots,
  content_type text,
  problem text,
  read_at timestamptz not null default now()
);
create index on cited_pages (record_id);
create index on cited_pages (snapshot_id);
create index on cited_pages using hash (url);
