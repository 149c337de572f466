-- A saved export notes each row as it writes it, in `offered`. The notes count once its id is among the deliveries,
-- so a file of any size ends with one small write, and a broken download loses no rows.
create table export_deliveries (
  id text primary key,
  profile_id text not null references export_profiles on delete cascade
);
alter table export_marks add offered jsonb, add offered_by text;
