-- What people have written about an organisation. Its id is its record's.
create table organisation_summaries (
  id text primary key references records on delete cascade,
  workspace_id text not null references workspaces,
  text text not null,
  written_by text,
  written_at timestamptz not null
);
alter publication winnow_sync add table organisation_summaries;
