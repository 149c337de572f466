-- Writes that take more than one transaction. Those of a sheet run one at a time, in order of turn.
create table long_writes (
  id text primary key references events deferrable initially deferred,
  workspace_id text not null,
  sheet_id text not null references sheets on delete cascade,
  turn bigserial,
  kind text not null,
  label text not null,
  actor_id text,
  can_stop boolean not null,
  done integer not null default 0,
  -- Null while it waits for its turn.
  total integer,
  skipped integer not null default 0,
  actor jsonb not null,
  args jsonb not null,
  asked_at timestamptz not null
);
create index on long_writes (sheet_id, turn);

-- What is still to be written. A chunk is removed in the transaction that writes it.
create table long_write_chunks (
  write_id text not null references long_writes on delete cascade,
  start integer not null,
  steps jsonb not null,
  primary key (write_id, start)
);

alter publication winnow_sync add table long_writes (
  id, workspace_id, sheet_id, turn, label, actor_id, can_stop, done, total
);

-- An update that the upgrade cut short would leave its sheet read-only for good.
with cut_short as (
  select distinct on (s.id) s.id, s.workspace_id, s.name, e.actor_id
  from sheets s join events e on e.sheet_id = s.id and e.verb = 'sheet.reimport'
  where s.status = 'importing' order by s.id, e.created_at desc
), freed as (
  update sheets set status = 'ready' where id in (select id from cut_short)
)
insert into notices (id, workspace_id, user_id, text, link)
select 'cut-short-' || id, workspace_id, actor_id,
  'An upgrade stopped your update of ' || name || ' part of the way. Run it again, or undo it.', '/sheets/' || id
from cut_short where actor_id is not null;
