-- The first four tables belong to better-auth, which names their columns.
create table auth_users (
  id text primary key,
  name text not null,
  email text not null unique,
  "emailVerified" boolean not null,
  image text,
  "createdAt" timestamptz not null default now(),
  "updatedAt" timestamptz not null default now()
);

create table auth_sessions (
  id text primary key,
  token text not null unique,
  "userId" text not null references auth_users on delete cascade,
  "expiresAt" timestamptz not null,
  "ipAddress" text,
  "userAgent" text,
  "createdAt" timestamptz not null default now(),
  "updatedAt" timestamptz not null default now()
);
create index on auth_sessions ("userId");

create table auth_accounts (
  id text primary key,
  "accountId" text not null,
  "providerId" text not null,
  "userId" text not null references auth_users on delete cascade,
  "accessToken" text,
  "refreshToken" text,
  "idToken" text,
  "accessTokenExpiresAt" timestamptz,
  "refreshTokenExpiresAt" timestamptz,
  scope text,
  password text,
  "createdAt" timestamptz not null default now(),
  "updatedAt" timestamptz not null default now()
);
create index on auth_accounts ("userId");

create table auth_verifications (
  id text primary key,
  identifier text not null,
  value text not null,
  "expiresAt" timestamptz not null,
  "createdAt" timestamptz not null default now(),
  "updatedAt" timestamptz not null default now()
);

create table workspaces (
  id text primary key,
  name text not null,
  created_at timestamptz not null default now()
);

-- A removed member keeps their row, so that history can still name them.
create table members (
  id text primary key references auth_users,
  workspace_id text not null references workspaces,
  name text not null,
  email text not null,
  role text not null check (role in ('owner', 'editor', 'viewer')),
  joined_at timestamptz not null default now(),
  removed_at timestamptz
);
create index on members (workspace_id, id);

create table invitations (
  id text primary key,
  workspace_id text not null references workspaces,
  token_hash text not null unique,
  role text not null check (role in ('owner', 'editor', 'viewer')),
  created_by text,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null,
  used_at timestamptz
);

create table notices (
  id text primary key,
  workspace_id text not null references workspaces,
  user_id text not null,
  text text not null,
  link text,
  created_at timestamptz not null default now(),
  dismissed_at timestamptz
);
create index on notices (user_id, created_at, id);

-- Only what is listed here reaches zero-cache.
create publication winnow_sync for table workspaces, members, notices;
