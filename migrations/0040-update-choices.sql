-- How a sheet was last updated from a file. The mapping has a column's id, or "skip", for each header.
create table update_choices (
  sheet_id text primary key references sheets on delete cascade,
  workspace_id text not null,
  key_column_id text not null,
  mapping jsonb not null
);
