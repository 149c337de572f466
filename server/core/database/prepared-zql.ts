import {type DBTransaction, executePostgresQuery, ZQLDatabase} from '@rocicorp/zero/server';
import type postgres from 'postgres';
import {type Schema, schema} from '../../../zero-schema/schema.ts';
import type {Sql} from './sql.ts';

function preparing(sql: Sql): DBTransaction<unknown> {
  const connection: DBTransaction<unknown> = {
    wrappedTransaction: sql,
    query: (text, values) => sql.unsafe(text, values as postgres.ParameterOrJSON<never>[], {prepare: true}),
    runQuery: (...query) => executePostgresQuery(connection, ...query),
  };
  return connection;
}

/** Zero's own adapter prepares nothing, so each of its queries is planned afresh and takes two round trips. */
export const preparedZql = (sql: postgres.Sql): ZQLDatabase<Schema, unknown> =>
  new ZQLDatabase(
    {
      query: preparing(sql).query,
      transaction: <Result>(act: (transaction: DBTransaction<unknown>) => Promise<Result>) =>
        sql.begin(transaction => act(preparing(transaction))) as Promise<Result>,
    },
    schema,
  );
