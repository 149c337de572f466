-- The one ledger: every paid request, and every other that no fire keeps the receipt of. It outlives its sheet.
create table ledger (
  -- A fire's own request has the fire's id.
  id text primary key,
  workspace_id text not null references workspaces,
  sheet_id text,
  user_id text,
  batch_id text,
  purpose text not null,
  connector text,
  -- Until it is settled, a request counts at the most that it can cost. A crash leaves it "sent", and so spent.
  state text not null check (state in ('reserved', 'sent', 'settled')),
  credits double precision not null,
  dollars double precision not null default 0,
  receipt jsonb,
  at timestamptz not null default clock_timestamp()
);
create index on ledger (workspace_id, at);
create index on ledger (workspace_id) where state = 'reserved';
create index on ledger (batch_id) where batch_id is not null;

insert into ledger (id, workspace_id, sheet_id, user_id, batch_id, purpose, connector, state, credits, dollars, at)
select f.id, f.workspace_id, f.sheet_id, f.requested_by, f.batch_id, 'fire', f.connector,
  case f.status when 'queued' then 'reserved' when 'firing' then 'sent' else 'settled' end,
  case when f.status in ('queued', 'firing') then f.held else f.credits end,
  coalesce((r.usage->>'cost')::float8, 0), f.created_at
from fires f left join responses r using (id)
where f.credits > 0 or (f.held > 0 and f.status in ('queued', 'firing'));

-- A test that is still queued is charged when it is sent.
insert into ledger (id, workspace_id, purpose, connector, state, credits, at)
select id, workspace_id, 'test', connector, 'settled', credits, created_at
from connector_tests where credits > 0 and status <> 'queued';

insert into ledger (id, workspace_id, sheet_id, purpose, connector, state, credits, at)
select id, workspace_id, sheet_id, 'review', 'model', 'settled', model_credits, started_at
from pulse_passes where model_credits > 0;

alter table fires drop column held;
alter table pulse_passes drop column model_credits;

-- However a fire ends or goes, what it set aside and never sent is free again.
create function release_reservation() returns trigger language plpgsql as $$
begin
  delete from ledger where id = old.id and state = 'reserved';
  return null;
end $$;
create trigger release_when_ended after update of status on fires for each row
  when (old.status in ('queued', 'firing') and new.status not in ('queued', 'firing'))
  execute function release_reservation();
create trigger release_when_deleted after delete on fires for each row
  when (old.status in ('queued', 'firing')) execute function release_reservation();

-- How many requests in a row a service has not answered, and until when batches leave it alone.
alter table paces add column failures integer not null default 0, add column down_until timestamptz;
