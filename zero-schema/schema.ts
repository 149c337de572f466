import {createBuilder, createSchema, type Row} from '@rocicorp/zero';
import {batchTables} from './batches/tables.ts';
import {chatRelationships, chatTables} from './chat/tables.ts';
import {curationRelationships, curationTables} from './curation/tables.ts';
import {exportTables} from './exports/tables.ts';
import {findingTables} from './finding/tables.ts';
import {fireRelationships, fireTables} from './fires/tables.ts';
import {promptRelationships, promptTables} from './prompts/tables.ts';
import {pulseTables} from './pulse/tables.ts';
import {serviceTables} from './services/tables.ts';
import {sheetTables} from './sheets/tables.ts';
import {sourceTables} from './sources/tables.ts';
import {teamTables} from './team/tables.ts';
import {versionTables} from './versions/tables.ts';
import {workflowRelationships, workflowTables} from './workflow/tables.ts';
import type {Identity} from './workspaces/roles.ts';
import {workspaceTables} from './workspaces/tables.ts';

export const schema = createSchema({
  tables: [
    ...workspaceTables,
    ...sheetTables,
    ...fireTables,
    ...curationTables,
    ...exportTables,
    ...workflowTables,
    ...chatTables,
    ...sourceTables,
    ...versionTables,
    ...promptTables,
    ...teamTables,
    ...findingTables,
    ...pulseTables,
    ...serviceTables,
    ...batchTables,
  ],
  relationships: [
    ...fireRelationships,
    ...curationRelationships,
    ...workflowRelationships,
    ...chatRelationships,
    ...promptRelationships,
  ],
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
