alter table source_pools add column draft text, add column draft_revision integer;
