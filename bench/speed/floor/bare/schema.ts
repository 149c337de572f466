import {
  createBuilder,
  createSchema,
  defineMutatorsWithType,
  defineMutatorWithType,
  defineQueriesWithType,
  defineQueryWithType,
  json,
  number,
  string,
  table,
} from '@rocicorp/zero';
import * as v from 'valibot';

export type PackStates = Readonly<Record<string, {counts: {pending: number}}>>;

export const schema = createSchema({
  tables: [
    table('records')
      .columns({id: string(), sheet: string(), position: number(), cells: json<Record<string, string>>()})
      .primaryKey('id'),
    table('states').columns({id: string(), sheet: string(), packs: json<PackStates>()}).primaryKey('id'),
  ],
});
type FloorSchema = typeof schema;

const zql = createBuilder(schema);
const defineQuery = defineQueryWithType<FloorSchema, undefined>();
const records = (sheet: string) => zql.records.where('sheet', sheet).orderBy('position', 'asc');

export const queries = defineQueriesWithType<FloorSchema>()({
  first: defineQuery(v.string(), ({args}) => records(args).limit(100)),
  records: defineQuery(v.string(), ({args}) => records(args)),
  states: defineQuery(v.string(), ({args}) => zql.states.where('sheet', args)),
});

export const mutators = defineMutatorsWithType<FloorSchema>()({
  setCell: defineMutatorWithType<FloorSchema, undefined, unknown>()(
    v.object({id: v.string(), column: v.string(), text: v.string()}),
    async ({tx, args: {id, column, text}}) => {
      const record = await tx.run(zql.records.where('id', id).one());
      await tx.mutate.records.update({id, cells: {...record?.cells, [column]: text}});
    },
  ),
});
