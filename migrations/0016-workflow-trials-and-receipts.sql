-- A challenged choice can be tested on a few rows before it is kept or dropped.
alter table pulse_decisions add column trial jsonb, add column trial_batch_id text;

-- Credits for a reviewer's model, counted before each request so that a crash cannot hide one.
alter table pulse_passes add column model_credits double precision not null default 0;
update pulse_passes p set model_credits = r.cost
from (select pass_id, sum(cost) as cost from pulse_reviews group by 1) r where r.pass_id = p.id and r.cost > 0;

-- A try that could not tell leaves the last verdict, if any, as it was.
alter table workflow_rechecks
  add column tried_at timestamptz,
  add column receipt jsonb not null default '{"fireIds": [], "exchanges": []}',
  alter column checked_at drop not null,
  alter column is_sound drop not null;
update workflow_rechecks set tried_at = checked_at;
create index on workflow_rechecks (column_id, tried_at);
