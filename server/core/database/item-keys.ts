import {findingKey} from '../../../zero-schema/core/links/finding-key.ts';
import {jsonb, type Sql} from './sql.ts';

const PAGE = 5000;

/** Gives the migration to findings each item's key, which SQL cannot work out, in the temporary table `item_keys`. */
export async function keyItems(tx: Sql): Promise<void> {
  await tx`create temp table item_keys (id text primary key, key text not null) on commit drop`;
  let last: string | undefined = '';
  while (last !== undefined) {
    const items: {id: string; url: string; excerpt: string}[] = await tx`
      select id, url, case when url = '' then excerpt else '' end as excerpt from items
      where id > ${last} order by id limit ${PAGE}`;
    const keys = items.map(item => ({id: item.id, key: findingKey(item)}));
    await tx`insert into item_keys select * from jsonb_to_recordset(${jsonb(tx, keys)}) as given (id text, key text)`;
    last = items.at(-1)?.id;
  }
  await tx`analyze item_keys`;
}
