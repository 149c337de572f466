-- What the reader made of an item's page. It is a cache: rows lapse, and go with their item.
create table item_texts (
  item_id text primary key references items on delete cascade,
  article jsonb not null,
  expires_at timestamptz not null
);
create index on item_texts (expires_at);

-- Who has been given what in the review queue. Losing it in a crash does no harm.
create unlogged table queue_leases (
  -- An item or, where a pack wants one value, the run whose candidates compete.
  subject text primary key,
  sheet_id text not null,
  user_id text not null,
  expires_at timestamptz not null
);
create index on queue_leases (sheet_id);

create index on triage (sheet_id, decided_by, decided_at, id);
