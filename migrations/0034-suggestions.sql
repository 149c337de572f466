-- A sheet syncs the states of all its packs at once, and each carries its best suggestion.
create index on pulse_states (sheet_id, id);

update pulse_states s set packs = (
  select jsonb_object_agg(pack.key, pack.value || jsonb_build_object('best', best.suggestion))
  from jsonb_each(s.packs) pack
  left join lateral (
    select jsonb_build_object('itemId', t.id, 'confidence', i.confidence, 'website', t.website,
      'value', left(coalesce(i.value, nullif(i.url, ''), i.excerpt), 300)) as suggestion
    from findings t join items i on i.id = t.item_id
    where t.record_id = s.record_id and t.pack_key = pack.key and t.state = 'pending'
    order by coalesce(t.website = pack.value->>'website', t.website is null) desc, i.confidence desc, t.first_seen_at, t.id
    limit 1
  ) best on true)
where exists (select from findings where record_id = s.record_id and state = 'pending' and s.packs ? pack_key);
