-- A page or a reply as it was read, once in a workspace. Its id is the SHA-256 of the workspace's id and the body.
create table snapshots (
  id text primary key,
  workspace_id text not null,
  body bytea not null,
  read_at timestamptz not null default now()
);
create index on snapshots (read_at);
do $$ begin
  alter table snapshots alter body set compression lz4;
exception when feature_not_supported then null;
end $$;

-- `kept` lasts as long as its receipt, and not just a week.
alter table reply_bodies add column snapshot_id text, add column kept boolean not null default true;
update reply_bodies b set snapshot_id = encode(sha256(convert_to(r.workspace_id, 'utf8') || b.body), 'hex')
from receipts r where r.id = b.fire_id;
insert into snapshots (id, workspace_id, body)
select distinct on (snapshot_id) snapshot_id, r.workspace_id, b.body from reply_bodies b join receipts r on r.id = b.fire_id;
alter table reply_bodies drop column body, alter snapshot_id set not null,
  add foreign key (snapshot_id) references snapshots on delete cascade;
create index on reply_bodies (snapshot_id);
create index on findings (fire_id);

truncate shared_reads;
alter table shared_reads drop column body, add column snapshot_id text;

-- The queue's reader now shares the snapshots.
drop table item_texts;

-- How many of a batch's rows wait for a service that was down, and its step.
alter table batches add column waiting integer not null default 0, add column waiting_for text;
