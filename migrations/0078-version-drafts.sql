-- A large version's records are committed a chunk at a time, before its own row exists. Until then it is listed here,
-- so that what a crash leaves behind can be found.
create table version_drafts (
  id text primary key,
  sheet_id text not null
);
alter table version_records drop constraint version_records_version_id_fkey;
