-- An item can be a value, with the words and the saved page that it rests on.
alter table items add column value text, add column quote text, add column snapshot_id text references snapshots;
create index on items (snapshot_id) where snapshot_id is not null;

-- A cell says whether a rule accepted its value.
update records r set sources = (
  select jsonb_object_agg(s.key, s.value || coalesce((
    select jsonb_build_object('rule', f.rule) from findings f
    where f.record_id = r.id and f.column_id = s.key and f.state = 'canonical' and f.rule is not null
      and s.value->>'kind' = 'accepted'
    limit 1), '{}'))
  from jsonb_each(r.sources) s)
where r.sources <> '{}' and r.id in (select record_id from findings where state = 'canonical' and rule is not null);
