-- A mark now holds the texts that were written, so that a saved export can tell which cells have changed.
delete from export_marks where not exists (select from records where id = record_id);
alter table export_marks
  add cells jsonb,
  alter digest drop not null,
  add foreign key (record_id) references records on delete cascade;
create index on export_marks (record_id);
