import {type ConnectionState, defineMutator, defineMutators, type Row, Zero} from '@rocicorp/zero';
import type {Identity} from '../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../zero-schema/core/ids.ts';
import {mutators, verbNameOf} from '../../zero-schema/mutators.ts';
import {type Schema, schema} from '../../zero-schema/schema.ts';
import {Store} from '../core/widgets/store.ts';

/** Rows by table. A test gives the columns that its screen reads, and the primary key. */
export type Rows = {[Table in keyof Schema['tables']]?: Partial<Row<Schema['tables'][Table]>>[]};

/** Plays the server's half of a verb: it gives the result, or throws the refusal. */
export type Answer = (verb: string, args: unknown) => unknown;

const withSeeding = defineMutators(mutators, {
  seed: defineMutator(async ({tx, args}) => {
    for (const [table, rows] of Object.entries(args)) for (const row of rows) await tx.mutate[table].upsert(row);
  }),
});

/** A real Zero client with no server behind it. Queries and predictions run as they do in a browser. */
export function localZero(identity: Identity, answer: Answer) {
  const zero = new Zero({
    schema,
    mutators: withSeeding,
    userID: identity.userId,
    context: identity,
    storageKey: randomId(),
    cacheURL: null,
    kvStore: 'mem',
    logSink: {log() {}},
  });
  const [mutate, materialize] = [zero.mutate, zero.materialize.bind(zero)];
  const connection = new Store<ConnectionState>({name: 'connected'});

  async function confirm({mutator, args}) {
    try {
      return {type: 'success', data: await answer(verbNameOf(mutator.mutatorName), args.args)};
    } catch (error) {
      return {type: 'error', error: {type: 'app', message: error.message, details: {code: error.code}}};
    }
  }

  Object.defineProperties(zero, {
    connection: {
      get: () => ({state: {current: connection.get(), subscribe: connection.subscribe}, connect: async () => {}}),
    },
    mutate: {
      value(request) {
        const {client} = mutate(request);
        return {client, server: client.then(predicted => (predicted.type === 'error' ? predicted : confirm(request)))};
      },
    },
    // Only a server calls a result complete, and here the seeded rows are all that there is.
    materialize: {
      value(...args) {
        const view = materialize(...args);
        const listen = view.addListener?.bind(view);
        if (listen) view.addListener = listener => listen(data => listener(data, 'complete'));
        return view;
      },
    },
  });

  async function seed(rows: Rows) {
    const outcome = await mutate(withSeeding.seed(rows)).client;
    if (outcome.type === 'error') throw new Error(`The rows were not stored: ${outcome.error.message}`);
  }
  return {zero, connection, seed};
}
