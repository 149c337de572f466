import {hash} from 'node:crypto';
import type {HttpReply} from '../../../connectors/connector.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {type Head, headOf} from '../../enrich/pages/reread-page.ts';
import {keepSnapshot} from '../../enrich/pages/snapshots.ts';
import type {Visit} from './visit.ts';

type Use = 'stories' | 'watch' | 'facts';

const keyOf = (name: string): string => hash('sha1', name, 'base64url');

/** What a record's pages were like at the last check, for one use. Each goes by a name, such as its address. */
export class PageReads {
  readonly #visit: Visit;
  readonly #use: Use;
  readonly #asked = new Set<string>();

  constructor(visit: Visit, use: Use) {
    this.#visit = visit;
    this.#use = use;
  }

  get #sql(): Sql {
    return this.#visit.attempt.services.sql;
  }

  #own(sql: Sql): ReturnType<Sql> {
    return sql`record_id = ${this.#visit.record.id} and use = ${this.#use}`;
  }

  async head(name: string): Promise<Head | undefined> {
    const sql = this.#sql;
    this.#asked.add(keyOf(name));
    const [read] = await sql<
      {head: Head}[]
    >`select head from page_reads where ${this.#own(sql)} and key = ${keyOf(name)}`;
    return read?.head;
  }

  async reply(name: string): Promise<HttpReply | undefined> {
    const sql = this.#sql;
    const [read] = await sql<{head: Head; body: Buffer}[]>`
      select head, body from page_reads join snapshots s on s.id = snapshot_id
      where ${this.#own(sql)} and key = ${keyOf(name)}`;
    return read && {ok: true, ...read.head, body: read.body};
  }

  /** Without `withBody`, only the validators move on, so a page that differs by a timestamp takes no more room. */
  async keep(name: string, reply: HttpReply, withBody: boolean, sql = this.#sql): Promise<void> {
    const {id, workspaceId} = this.#visit.record;
    const snapshotId = withBody ? await keepSnapshot(sql, workspaceId, reply.body) : null;
    await sql`
      insert into page_reads as kept values (${id}, ${this.#use}, ${keyOf(name)}, ${jsonb(sql, headOf(reply))}, ${snapshotId})
      on conflict (record_id, use, key) do update
      set head = excluded.head, snapshot_id = coalesce(excluded.snapshot_id, kept.snapshot_id)
      where kept.head <> excluded.head or kept.snapshot_id <> excluded.snapshot_id`;
  }

  /** Forgets the pages that this visit has not asked about. */
  async forgetOthers(): Promise<void> {
    const sql = this.#sql;
    await sql`delete from page_reads where ${this.#own(sql)} and key <> all(${[...this.#asked]}::text[])`;
  }

  async forget(names: readonly string[]): Promise<void> {
    const sql = this.#sql;
    await sql`delete from page_reads where ${this.#own(sql)} and key = any(${names.map(keyOf)}::text[])`;
  }
}
