-- Columns now note how their numbers and dates are written. A job reads that from each sheet that is already there.
do $$
begin
  perform graphile_worker.add_job('read-notations', json_build_object('sheetId', id), priority => 20) from sheets;
exception when invalid_schema_name then
  -- A new database has no job queue yet, and no sheets.
end $$;
