-- One turn of a person's chat on a sheet: what they said, and the reply.
create table chat_turns (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references sheets on delete cascade,
  user_id text not null,
  said text not null,
  place jsonb not null,
  status text not null check (status in ('thinking', 'done', 'failed')),
  reply text not null default '',
  model_id text,
  skills jsonb not null default '[]',
  read_data boolean not null default false,
  created_at timestamptz not null
);
create index on chat_turns (sheet_id, user_id, created_at, id);

create table chat_cards (
  id text primary key,
  workspace_id text not null,
  turn_id text not null references chat_turns on delete cascade,
  position integer not null,
  verb text not null,
  args jsonb not null,
  state text not null check (state in ('proposed', 'done', 'refused', 'declined')),
  note text not null,
  batch_id text
);
create index on chat_cards (turn_id, position, id);

-- A workspace's own skills, and its edits to those that ship with Winnow.
create table chat_skills (
  workspace_id text not null references workspaces,
  name text not null,
  markdown text not null,
  primary key (workspace_id, name)
);

create table chat_reminders (
  workspace_id text primary key references workspaces,
  text text not null
);

alter publication winnow_sync add table chat_turns, chat_cards;
