-- What a reviewer looked into during one pass. It is saved as it goes, so that a resumed pass asks nothing twice.
create table pulse_research (
  id text primary key,
  workspace_id text not null,
  sheet_id text not null references workflows on delete cascade,
  pass_id text not null references pulse_passes on delete cascade,
  stage text not null,
  question text not null,
  searches jsonb not null,
  sources jsonb not null,
  facts jsonb not null,
  hypotheses jsonb not null,
  trials jsonb not null,
  note text not null,
  credits double precision not null,
  created_at timestamptz not null
);
create index on pulse_research (sheet_id, stage, created_at, id);

-- Never published. It keeps each source's page as it was read, with the text that quotes are checked against.
create table pulse_pages (
  research_id text not null references pulse_research on delete cascade,
  url text not null,
  snapshot_id text not null references snapshots,
  text text not null,
  primary key (research_id, snapshot_id)
);
create index on pulse_pages (snapshot_id);

alter table workflows add column deferrals jsonb not null default '{}';
update workflows set settings = settings || '{"focus": null}';

alter publication winnow_sync add table pulse_research;
