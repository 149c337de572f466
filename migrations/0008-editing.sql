-- The list of archived records, newest first.
create index on records (sheet_id, archived_at, id);
