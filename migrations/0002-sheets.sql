-- Guards rows that must never change. Only a purge, which sets winnow.purging for its transaction, removes them.
create function refuse_change() returns trigger language plpgsql as $$
begin
  if tg_op = 'DELETE' and current_setting('winnow.purging', true) = 'on' then
    return old;
  end if;
  raise exception 'Rows of % cannot be changed or removed', tg_table_name using errcode = 'WN001';
end $$;

create table sheets (
  id text primary key,
  workspace_id text not null references workspaces,
  name text not null,
  kind text not null default 'list',
  status text not null check (status in ('importing', 'ready')),
  is_sample boolean not null default false,
  import_total integer not null default 0,
  import_done integer not null default 0,
  name_column_id text,
  website_column_id text,
  targets jsonb not null default '{}',
  created_by text,
  created_at timestamptz not null default now(),
  archived_at timestamptz
);
create index on sheets (workspace_id, created_at, id);

create table columns (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets on delete cascade,
  name text not null,
  position double precision not null,
  type text not null default 'text',
  options jsonb not null default '{}',
  width integer,
  pinned boolean not null default false,
  hidden boolean not null default false,
  archived_at timestamptz
);
create index on columns (sheet_id, position, id);

create table records (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets on delete cascade,
  position double precision not null,
  cells jsonb not null default '{}',
  sources jsonb not null default '{}',
  assignee_id text,
  merged_into text,
  archived_at timestamptz
);
create index on records (sheet_id, position, id);

create table uploads (
  id text primary key,
  workspace_id text not null references workspaces,
  file_name text not null,
  bytes bytea not null,
  created_at timestamptz not null default now()
);

-- No reference to sheets: the record of a failed import outlives the sheet.
create table events (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text,
  verb text not null,
  args jsonb not null,
  result jsonb,
  summary text not null,
  actor_id text,
  via text not null,
  rule text,
  created_at timestamptz not null
);
create index on events (sheet_id, created_at, id);
create index on events (workspace_id, created_at, id);
create trigger immutable before update or delete on events for each row execute function refuse_change();

create table changes (
  id bigint generated always as identity primary key,
  event_id text not null references events,
  record_id text,
  target text not null,
  row_id text not null,
  column_id text,
  before jsonb not null,
  after jsonb not null
);
create index on changes (event_id, id);
create index on changes (record_id, column_id, id);
create trigger immutable before update or delete on changes for each row execute function refuse_change();

-- Each person's undo stack for a sheet. applied_by is the event whose changes the next undo or redo reverses.
create table undo_steps (
  id bigint generated always as identity primary key,
  actor_id text not null,
  sheet_id text not null,
  event_id text not null references events,
  applied_by text not null references events deferrable initially deferred,
  undone boolean not null default false
);
create index on undo_steps (actor_id, sheet_id, undone, id);
create index on undo_steps (event_id);

alter publication winnow_sync add table sheets, columns, records, events (
  id, workspace_id, sheet_id, verb, summary, actor_id, via, rule, created_at
);
