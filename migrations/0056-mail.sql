-- Never published. The password is sealed for one server and user, and cannot be opened for another.
create table mail_settings (
  workspace_id text primary key references workspaces,
  host text not null,
  port integer not null,
  security text not null check (security in ('tls', 'starttls', 'none')),
  user_name text not null,
  sealed text,
  from_name text not null,
  from_email text not null,
  mentions boolean not null
);

-- One message to one recipient, which is tried at most once. `sealed` holds it only until then: it may be a secret link.
create table deliveries (
  id text primary key,
  turn bigint generated always as identity,
  workspace_id text not null references workspaces,
  purpose text not null,
  about_id text,
  -- Null for a sheet's webhook.
  email text,
  name text not null,
  sealed text,
  status text not null default 'queued' check (status in ('queued', 'sending', 'sent', 'failed', 'unsure')),
  problem text,
  created_by text,
  created_at timestamptz not null default now()
);
create index on deliveries (workspace_id, turn);
create index on deliveries (about_id, turn);
