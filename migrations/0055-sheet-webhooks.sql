-- A sheet can send its digests to a webhook without having a workflow.
alter table workflow_webhooks
  drop constraint workflow_webhooks_sheet_id_fkey,
  add foreign key (sheet_id) references sheets on delete cascade;
