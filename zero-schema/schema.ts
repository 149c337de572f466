import {createBuilder, createSchema, type Row} from '@rocicorp/zero';
import {curationRelationships, curationTables} from './curation/tables.ts';
import {fireRelationships, fireTables} from './fires/tables.ts';
import {sheetTables} from './sheets/tables.ts';
import type {Identity} from './workspaces/roles.ts';
import {workspaceTables} from './workspaces/tables.ts';

export const schema = createSchema({
  tables: [...workspaceTables, ...sheetTables, ...fireTables, ...curationTables],
  relationships: [...fireRelationships, ...curationRelationships],
});

export const zql = createBuilder(schema);

export type Schema = typeof schema;
export type TableName = keyof Schema['tables'];
export type RowOf<Table extends TableName> = Row<Schema['tables'][Table]>;

export type Member = RowOf<'members'>;
export type Sheet = RowOf<'sheets'>;
export type Column = RowOf<'columns'>;
export type SheetRecord = RowOf<'records'>;
export type ConnectorAccount = RowOf<'connectorAccounts'>;
export type Fire = RowOf<'fires'>;
export type Receipt = RowOf<'receipts'>;
export type Run = RowOf<'runs'>;
export type Item = RowOf<'items'>;
export type Triage = RowOf<'triage'>;

declare module '@rocicorp/zero' {
  interface DefaultTypes {
    schema: Schema;
    context: Identity;
  }
}
