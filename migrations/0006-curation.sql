-- A run closes when it is finalized or a newer one begins. `brief` is one that was given for this run alone.
alter table runs add column closed_at timestamptz, add column brief text;

-- A copy has no triage row: the decision on the item that it copies stands for both.
alter table items
  add column relevance integer,
  add column relevance_reasons jsonb not null default '[]',
  add column content_type text,
  add column copy_of text,
  add column seen_before jsonb;
create index on items (copy_of, id);

alter table triage
  add column is_open boolean not null default true,
  add column seen boolean not null default false,
  add column bucket text,
  add column deferred_at timestamptz,
  add column was_there boolean not null default false,
  add column released boolean not null default false;

create table summaries (
  id text primary key,
  workspace_id text not null,
  run_id text not null references runs on delete cascade,
  layer text not null check (layer in ('raw', 'curated')),
  text text not null,
  themes jsonb not null,
  brief text,
  item_count integer not null,
  model_id text,
  problem text,
  created_at timestamptz not null default clock_timestamp()
);
create index on summaries (run_id, created_at, id);
create trigger immutable before update or delete on summaries for each row execute function refuse_change();

-- Without a sheet, it is the bundle's brief for the whole workspace.
create table briefs (
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text references sheets on delete cascade,
  bundle_key text not null,
  text text
);

-- Closing takes the row lock of every decision, so one that races it either lands first or is refused.
create function close_run() returns trigger language plpgsql as $$
begin
  if old.closed_at is not null then
    raise exception 'This run has ended and cannot be changed.' using errcode = 'WN001';
  end if;
  new.closed_at := coalesce(new.finalized_at, new.closed_at);
  if new.closed_at is not null then
    update triage set is_open = false where run_id = new.id;
  end if;
  return new;
end $$;
create trigger closes before update on runs for each row execute function close_run();
create trigger kept before delete on runs for each row execute function refuse_change();

create function close_earlier_runs() returns trigger language plpgsql as $$
begin
  update runs set closed_at = now()
  where record_id = new.record_id and pack_key = new.pack_key and number < new.number and closed_at is null;
  return null;
end $$;
create trigger supersedes after insert on runs for each row execute function close_earlier_runs();

-- `released` says what became of the cell afterwards, and is no part of the decision.
create function refuse_closed_decision() returns trigger language plpgsql as $$
begin
  if to_jsonb(new) - 'released' <> to_jsonb(old) - 'released' then
    raise exception 'This run has ended, so its decisions are locked.' using errcode = 'WN001';
  end if;
  return new;
end $$;
create trigger locked before update on triage for each row when (not old.is_open)
  execute function refuse_closed_decision();
create trigger kept before delete on triage for each row execute function refuse_change();

create function refuse_addition_to_finalized() returns trigger language plpgsql as $$
begin
  if (select finalized_at from runs where id = new.run_id for share) is not null then
    raise exception 'This run is finalized, so nothing can be added to it.' using errcode = 'WN001';
  end if;
  return new;
end $$;
create trigger finalized before insert on items for each row execute function refuse_addition_to_finalized();
create trigger finalized before insert on triage for each row execute function refuse_addition_to_finalized();
create trigger finalized before insert on summaries for each row execute function refuse_addition_to_finalized();

alter publication winnow_sync add table summaries, briefs;
