create table api_tokens (
  id text primary key,
  workspace_id text not null references workspaces,
  user_id text not null references members,
  name text not null,
  role text not null check (role in ('owner', 'editor', 'viewer')),
  token_hash text not null unique,
  created_at timestamptz not null default now(),
  used_at timestamptz,
  revoked_at timestamptz
);
create index on api_tokens (workspace_id, created_at);
