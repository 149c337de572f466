-- A row that a pause caught along its chain. It is counted by what it has so far, and goes on when the batch resumes.
alter table batch_rows add column unfinished boolean not null default false;

-- Retrying a cancelled batch's failures runs it again, and it must end as it was: cancelled.
alter table batches add column was_cancelled boolean not null default false;
