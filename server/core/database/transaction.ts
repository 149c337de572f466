import type {ServerTransaction} from '@rocicorp/zero';
import {toSnakeCase} from '../../../zero-schema/core/snake-case.ts';
import type {Schema, TableName} from '../../../zero-schema/schema.ts';
import type {Services} from '../services.ts';
import {isDeadlock, type Sql} from './sql.ts';

export type Tx = ServerTransaction<Schema, unknown>;

/** One transaction, for ZQL through `tx` and for SQL through `sql`. */
export type Work = {tx: Tx; sql: Sql; services: Services};

const DEADLOCK_TRIES = 3;

export const workOf = (services: Services, tx: Tx): Work => ({
  tx,
  sql: tx.dbTransaction.wrappedTransaction as Sql,
  services,
});

/** `act` may run again if Postgres picks it to break a deadlock, so it must have no effect outside the database. */
export async function inTransaction<Result>(services: Services, act: (work: Work) => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries++) {
    try {
      return await services.db.transaction(tx => act(workOf(services, tx)));
    } catch (error) {
      if (!isDeadlock(error) || tries === DEADLOCK_TRIES) throw error;
    }
  }
}

/** In id order, so that two writers of the same rows queue up and do not deadlock. */
export async function lockRows(sql: Sql, table: TableName, workspaceId: string, ids: readonly string[]): Promise<void> {
  await sql`
    select from ${sql(toSnakeCase(table))} where id = any(${[...ids]}::text[]) and workspace_id = ${workspaceId}
    order by id for no key update`;
}
