-- A file is kept in parts, so that neither Winnow nor Postgres ever holds all of it in memory.
create table upload_parts (
  upload_id text not null references uploads on delete cascade,
  start integer not null,
  bytes bytea not null,
  primary key (upload_id, start)
);
alter table upload_parts alter bytes set storage external;

insert into upload_parts
select id, start, substr(bytes, start + 1, 1048576) from uploads, generate_series(0, length(bytes) - 1, 1048576) start;

-- rows_read is how far the latest reading has come, for whoever waits for it.
alter table uploads add size integer not null default 0, add rows_read integer not null default 0;
update uploads set size = length(bytes), bytes = '';
alter table uploads drop bytes;

-- A stored reading is now named by the file's size too.
truncate readings;
