-- Erasing, which sets winnow.erasing for its transaction, may also take a record's values out of rows that stay.
create or replace function refuse_change() returns trigger language plpgsql as $$
begin
  if current_setting('winnow.erasing', true) = 'on' then
    return coalesce(new, old);
  end if;
  if tg_op = 'DELETE' and current_setting('winnow.purging', true) = 'on' then
    return old;
  end if;
  raise exception 'Rows of % cannot be changed or removed', tg_table_name using errcode = 'WN001';
end $$;

-- Erasing finds rows by their record, and Postgres looks for those that refer to each row that it deletes.
create index on undo_steps (applied_by);
create index on batches (record_id) where record_id is not null;
create index on responses (record_id);
create index on version_records (record_id);
