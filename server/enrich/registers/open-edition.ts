import {LRUCache} from 'lru-cache';
import {
  type Lists,
  type RegisterIndex,
  rarityIn,
  rowsUnder,
} from '../../../connectors/extractors/registers/find-matches.ts';
import {rowReader} from '../../../connectors/extractors/registers/layout.ts';
import {type Entry, numberKey} from '../../../connectors/extractors/registers/rank.ts';
import {idTerm} from '../../../connectors/extractors/registers/terms.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import type {Fact, Layout} from '../../../zero-schema/enrich/registers/register.ts';
import type {Sql} from '../../core/database/sql.ts';
import {CELL_SEPARATOR} from './write-edition.ts';

export type RegisterRow = Entry & {position: number; cells: string[]};

export type Edition = RegisterIndex<RegisterRow> & {
  id: string;
  registerId: string;
  registerName: string;
  label: string;
  layout: Layout;
  rowCount: number;
  /** The first row with each of these IDs, as far as there is one. */
  rowsById(ids: readonly string[]): Promise<Map<string, RegisterRow>>;
  factsOf(row: RegisterRow): Fact[];
  cite(row: RegisterRow): string;
};

type Stored = Pick<Edition, 'registerId' | 'registerName' | 'label' | 'layout' | 'rowCount' | 'rarity'>;

// An edition never changes, so what has been read of it stays true.
const editions = new LRUCache<string, Stored>({max: 8});
const postings = new LRUCache<string, Uint32Array>({
  maxSize: 96 * 1024 * 1024,
  sizeCalculation: list => list.byteLength + 300,
});

async function readLists(sql: Sql, editionId: string, terms: readonly string[]): Promise<Lists> {
  const lists = new Map(terms.map(term => [term, postings.get(`${editionId} ${term}`)]));
  const missing = [...lists].flatMap(([term, list]) => (list ? [] : term));
  // Term by term, so that the plan is good even before Postgres has statistics on a fresh edition.
  const read =
    missing.length === 0
      ? []
      : await sql<{term: string; bytes: Buffer | null}[]>`
          select wanted as term, (
            select string_agg(postings, '' order by segment) from register_terms
            where edition_id = ${editionId} and term = wanted) as bytes
          from unnest(${missing}::text[]) wanted`;
  for (const {term, bytes} of read) {
    const list = new Uint32Array(new Uint8Array(bytes ?? []).buffer);
    lists.set(term, list);
    postings.set(`${editionId} ${term}`, list);
  }
  return lists as Lists;
}

async function readStored(sql: Sql, id: string): Promise<Stored | undefined> {
  const [row] = await sql<(Omit<Stored, 'rarity'> & {counts: [string, number][]})[]>`
    select r.id as "registerId", r.name as "registerName", label, layout, row_count as "rowCount", word_counts as counts
    from register_editions e join registers r on r.id = e.register_id where e.id = ${id}`;
  if (!row) return undefined;
  const {counts, ...stored} = row;
  return editions.set(id, {...stored, rarity: rarityIn(row.rowCount, new Map(counts))}).get(id);
}

/** An edition that has finished loading. */
export async function openEdition(sql: Sql, id: string): Promise<Edition | undefined> {
  const stored = editions.get(id) ?? (await readStored(sql, id));
  if (!stored) return undefined;
  const {entryOf, factsOf} = rowReader(stored.layout);
  const lists = (terms: readonly string[]): Promise<Lists> => readLists(sql, id, terms);

  async function rows(positions: readonly number[]): Promise<RegisterRow[]> {
    const found = await sql<{position: number; text: string | null}[]>`
      select wanted as position, (select cells from register_rows where edition_id = ${id} and position = wanted) as text
      from unnest(${[...positions]}::int[]) wanted`;
    return found.flatMap(({position, text}) => {
      const cells = text?.split(CELL_SEPARATOR);
      return cells ? {...entryOf(cells), position, cells} : [];
    });
  }

  return {
    ...stored,
    id,
    lists,
    rows,
    async rowsById(ids) {
      const terms = ids.map(idTerm);
      const listed = await lists(terms.map(({term}) => term));
      const near = await rows([...new Set(terms.flatMap(term => rowsUnder(listed, term)))].sort((a, b) => a - b));
      // An ID that was typed or imported may be spelt otherwise, as with a hyphen.
      const alike = Map.groupBy(near, row => numberKey(row.id));
      return new Map(
        ids.flatMap(wanted => {
          const same = alike.get(numberKey(wanted)) ?? [];
          const row = same.find(each => each.id === wanted) ?? (same.every(each => each.id === same[0]?.id) && same[0]);
          return row ? [[wanted, row] as const] : [];
        }),
      );
    },
    factsOf: ({cells}) => factsOf(cells),
    cite: ({position}) => `${stored.registerName}, edition ${stored.label}, row ${figure(position)}`,
  };
}

/** The edition that a register of this workspace is matched against now. */
export async function currentEdition(sql: Sql, workspaceId: string, registerId: string): Promise<Edition | undefined> {
  const [register] = await sql<{editionId: string | null}[]>`
    select edition_id as "editionId" from registers where id = ${registerId} and workspace_id = ${workspaceId}`;
  return register?.editionId ? openEdition(sql, register.editionId) : undefined;
}
