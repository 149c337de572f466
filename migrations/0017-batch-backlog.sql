-- The rows of a large batch that it has yet to reach, some hundreds to a row. Listing them all in batch_rows at the
-- start would be one large transaction.
create table batch_backlog (
  batch_id text not null references batches on delete cascade,
  -- How many of the batch's rows come before these.
  position integer not null,
  record_ids text[] not null,
  again boolean not null,
  -- Set when a cancelled batch retries its failures, and nothing else.
  skipped boolean not null default false,
  primary key (batch_id, position)
);

-- With one index on all three columns, Postgres would walk a new batch's rows to find a single one.
drop index batch_rows_batch_id_state_position_idx;
create index on batch_rows (batch_id, position) where state = 'waiting';
create index on batch_rows (batch_id) where state = 'live';

-- Compressing whole pages the default way costs more than all the rest of a fire's writes.
do $$
begin
  alter table reply_bodies alter body set compression lz4;
  alter table shared_reads alter body set compression lz4;
  alter table receipts alter exchanges set compression lz4;
exception when feature_not_supported then
  -- This Postgres was built without lz4.
  null;
end $$;
