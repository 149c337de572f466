-- Stored uncompressed, an upload is quick to write, and its start can be fetched without the rest.
alter table uploads alter bytes set storage external;

-- An upload as read with some options, so that its previews and its import share one parse. Piece 0 is the preview,
-- and the others hold the rows, as JSON. A crash empties the table, and the upload is then read again.
create unlogged table readings (
  upload_id text not null references uploads on delete cascade,
  key text not null,
  piece integer not null,
  body text not null,
  primary key (upload_id, key, piece)
);
alter table readings alter body set storage external;
