-- The protocol and models of a workspace's model server. Its address and key are in the 'model' connector account.
create table model_settings (
  id text primary key,
  workspace_id text not null unique references workspaces,
  protocol text not null check (protocol in ('anthropic', 'openai')),
  models jsonb not null
);

-- Every saved state of a prompt. The pack of the same key is the newest.
create table prompt_versions (
  id text primary key,
  workspace_id text not null references workspaces,
  pack_key text not null,
  number integer not null,
  prompt jsonb not null,
  created_by text,
  created_at timestamptz not null,
  unique (workspace_id, pack_key, number)
);
create trigger immutable before update or delete on prompt_versions for each row execute function refuse_change();

-- One for each finished fire of a prompt: what it cost, and what people have made of it. Its item never changes.
create table responses (
  id text primary key references fires on delete cascade,
  workspace_id text not null,
  sheet_id text not null,
  record_id text not null,
  pack_key text not null,
  batch_id text not null,
  item_id text,
  position double precision not null,
  created_at timestamptz not null,
  usage jsonb,
  flag text check (flag in ('good', 'partial', 'wrong', 'needs-rerun', 'needs-human')),
  edits jsonb,
  links jsonb not null default '{}'
);
create index on responses (sheet_id, pack_key, position, created_at, id);
create index on responses (batch_id);

create table versions (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text not null references sheets,
  number integer not null,
  name text not null,
  columns jsonb not null,
  record_count integer not null,
  created_by text,
  created_at timestamptz not null,
  unique (sheet_id, number)
);
create trigger immutable before update or delete on versions for each row execute function refuse_change();

-- Outside the publication, so that promoting a large sheet holds up nobody's edits.
create table version_records (
  version_id text not null references versions on delete cascade deferrable initially deferred,
  record_id text not null,
  position double precision not null,
  cells jsonb not null,
  sources jsonb not null,
  primary key (version_id, record_id)
);
create index on version_records (version_id, position, record_id);
create trigger immutable before update or delete on version_records for each row execute function refuse_change();

-- A version's records are written first and its own row last, which seals it against additions.
create function refuse_late_records() returns trigger language plpgsql as $$
begin
  if exists (select from versions where id in (select version_id from added)) then
    raise exception 'Records cannot be added to a saved version' using errcode = 'WN001';
  end if;
  return null;
end $$;
create trigger sealed after insert on version_records referencing new table as added
  for each statement execute function refuse_late_records();

alter publication winnow_sync add table model_settings, prompt_versions, responses, versions;
