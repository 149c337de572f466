-- A long write's chunks are stored as they are planned, before it is known how many there are.
alter table long_write_chunks alter constraint long_write_chunks_write_id_fkey deferrable initially deferred;

-- Steps that are fixed when a write is asked for are kept as its chunks, not in its arguments.
insert into long_write_chunks (write_id, start, steps)
select id, (n - 1) / 50 * 50, jsonb_agg(step order by n)
from long_writes, jsonb_array_elements(coalesce(args->'moves', args->'itemIds')) with ordinality as listed (step, n)
where kind in ('assign', 'take-back-by-rule') and total is null group by 1, 2;
update long_writes set args = args - 'moves' - 'itemIds' where kind in ('assign', 'take-back-by-rule');
