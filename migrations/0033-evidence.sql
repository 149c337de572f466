-- A value that was accepted before cells carried evidence gets its item's.
update records r set sources = (
  select jsonb_object_agg(s.key, s.value || coalesce((
    select jsonb_build_object('evidence', jsonb_build_object(
      'url', i.url, 'quote', i.title, 'snapshotId', null, 'at', round(extract(epoch from i.created_at) * 1000)))
    from items i where i.id = s.value->>'itemId' and i.url <> '' and not s.value ? 'evidence'), '{}'))
  from jsonb_each(r.sources) s)
where r.sources @? '$.*.itemId';
