-- A card keeps what it showed, a turn what it cost, and a waiting turn can be cancelled.
alter table chat_cards add column shown jsonb;
alter table chat_turns add column credits double precision not null default 0;
alter table chat_turns drop constraint chat_turns_status_check;
alter table chat_turns add check (status in ('thinking', 'done', 'failed', 'cancelled'));
-- Whatever a model writes now waits for a click, whether or not it has read any cell.
alter table chat_turns drop column read_data;
