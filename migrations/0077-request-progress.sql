-- How far a long request has come, so that any server can tell the person who waits for it.
create unlogged table request_progress (
  user_id text not null,
  id text not null,
  share real not null,
  began_at timestamptz not null default now(),
  primary key (user_id, id)
);
