-- A decision can offer several answers, of which a person picks one.
alter table pulse_decisions add column choices jsonb not null default '[]';

-- Earlier verdicts read the whole column, so they may have counted what people typed. They are not kept as they were.
update pulse_issues set forecast = (forecast - 'coverage') || case when forecast ? 'verdict'
  then '{"verdict": "Cannot tell: no result can be traced to it.", "isFinal": true}' else '{}' end::jsonb
where forecast is not null;
