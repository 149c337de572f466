alter table connector_accounts add column configured_at timestamptz;

-- Never published. A key is sealed for one origin, and cannot be opened for another.
create table connector_keys (
  workspace_id text not null references workspaces,
  account text not null,
  sealed text not null,
  primary key (workspace_id, account)
);

-- Who a site's keeper can write to about this workspace's requests.
create table connector_contacts (
  workspace_id text primary key references workspaces,
  contact text not null
);

-- Each press of Test on the settings page.
create table connector_tests (
  id text primary key,
  workspace_id text not null references workspaces,
  connector text not null,
  status text not null check (status in ('queued', 'firing', 'found', 'not_found', 'error', 'rate_limited')),
  cause text,
  reason text,
  advice text,
  credits double precision not null default 0,
  created_at timestamptz not null default now(),
  finished_at timestamptz
);
create index on connector_tests (workspace_id, created_at, id);
alter publication winnow_sync add table connector_tests;

create index fires_by_connector on fires (workspace_id, connector, finished_at);

-- When a service next lets a fire start, until when it is kept for a click, and where the line of bulk fires ends.
alter table paces
  add column opens_at timestamptz,
  add column kept_until timestamptz,
  add column line_end timestamptz;

-- Reads that several packs share. A row without a reply is a read that one fire is making now.
create unlogged table shared_reads (
  key text primary key,
  claimed_at timestamptz not null default clock_timestamp(),
  read_at timestamptz,
  lasting boolean not null default false,
  reply jsonb,
  body bytea
);
