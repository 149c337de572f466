-- Which records each statement changed, so that every server can keep its readings of an open sheet current.
-- No ids means that the sheet's columns or packs changed. Rows are kept for an hour, and go with their sheet.
create table touched_records (
  sheet_id text not null,
  ids text[],
  xid xid8 not null default pg_current_xact_id(),
  at timestamptz not null default clock_timestamp()
);
create index on touched_records (sheet_id, xid);

create function touch_records() returns trigger language plpgsql as $$
begin
  insert into touched_records (sheet_id, ids)
  select sheet_id, array_agg(id) from touched group by sheet_id having sheet_id in (select id from sheets);
  return null;
end $$;
create trigger touch_added after insert on records referencing new table as touched
  for each statement execute function touch_records();
create trigger touch_changed after update on records referencing new table as touched
  for each statement execute function touch_records();
create trigger touch_removed after delete on records referencing old table as touched
  for each statement execute function touch_records();

create function touch_states() returns trigger language plpgsql as $$
begin
  insert into touched_records (sheet_id, ids)
  select sheet_id, array_agg(record_id) from touched group by sheet_id having sheet_id in (select id from sheets);
  return null;
end $$;
create trigger touch_added after insert on pulse_states referencing new table as touched
  for each statement execute function touch_states();
create trigger touch_changed after update on pulse_states referencing new table as touched
  for each statement execute function touch_states();
create trigger touch_removed after delete on pulse_states referencing old table as touched
  for each statement execute function touch_states();

create function touch_sheet() returns trigger language plpgsql as $$
declare
  changed record := coalesce(new, old);
begin
  if tg_table_name = 'sheets' and tg_op = 'DELETE' then
    delete from touched_records where sheet_id = changed.id;
  elsif tg_table_name = 'sheets' then
    insert into touched_records (sheet_id) values (changed.id);
  elsif tg_table_name = 'columns' then
    insert into touched_records (sheet_id) values (changed.sheet_id);
  else
    insert into touched_records (sheet_id) select id from sheets where workspace_id = changed.workspace_id;
  end if;
  return null;
end $$;
create trigger touch_sheet after update of name_column_id, website_column_id, targets or delete on sheets
  for each row execute function touch_sheet();
create trigger touch_sheet after insert or update on columns for each row execute function touch_sheet();
create trigger touch_sheet after insert or update or delete on packs for each row execute function touch_sheet();
