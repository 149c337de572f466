-- None of these is in the publication: a register never syncs.
create table registers (
  id text primary key,
  workspace_id text not null references workspaces on delete cascade,
  name text not null,
  -- The edition that is matched against. Null until the first has loaded.
  edition_id text,
  is_sample boolean not null default false,
  created_at timestamptz not null default now()
);
create unique index on registers (workspace_id, lower(name));

-- An edition outlives its register until a job has cleared its rows away.
create table register_editions (
  id text primary key,
  workspace_id text not null,
  register_id text not null,
  label text not null,
  status text not null default 'loading' check (status in ('loading', 'ready', 'failed', 'retired')),
  error text,
  file_ids text[] not null,
  -- Of the file that the command line loaded, so that it does not load it again.
  digest text,
  layout jsonb not null,
  row_count integer not null default 0,
  skipped integer not null default 0,
  percent integer not null default 0,
  -- How many rows have each of the commoner words.
  word_counts jsonb not null default '[]',
  created_at timestamptz not null default now()
);
create index on register_editions (register_id);
create unique index on register_editions (register_id) where status = 'loading';

-- Checking a foreign key for each of millions of rows would take longer than loading them.
create table register_rows (
  edition_id text collate "C" not null,
  position integer not null,
  -- Separated by U+001F.
  cells text not null,
  primary key (edition_id, position)
);

-- The inverted index. Each segment lists a stretch of the rows, so loading needs the same memory at any size.
create table register_terms (
  edition_id text collate "C" not null,
  term text collate "C" not null,
  segment integer not null,
  postings bytea not null,
  primary key (edition_id, term, segment)
);
alter table register_terms alter postings set storage external;

-- Files on their way in, kept for a day. Unlogged, they pass through neither the log nor a backup.
create unlogged table register_file_parts (
  file_id text not null,
  workspace_id text not null,
  file_name text not null,
  start bigint not null,
  bytes bytea not null,
  created_at timestamptz not null default now(),
  primary key (file_id, start)
);
alter table register_file_parts alter bytes set storage external;
