-- Null until somebody chooses, so that an Apply page column is watched even if it is filled after the plan was made.
alter table check_plans alter watch_column_ids drop not null, alter watch_column_ids drop default;
