import {createBuilder, createSchema, type Row} from '@rocicorp/zero';
import {chatRelationships, chatTables} from './automation/chat/tables.ts';
import {workflowRelationships, workflowTables} from './automation/workflow/tables.ts';
import type {Identity} from './core/accounts/roles.ts';
import {workspaceTables} from './core/accounts/tables.ts';
import {batchTables} from './enrich/batches/tables.ts';
import {connectorTables} from './enrich/connectors/tables.ts';
import {fireRelationships, fireTables} from './enrich/fires/tables.ts';
import {promptRelationships, promptTables} from './enrich/prompts/tables.ts';
import {entityPulseTables} from './review/entity-pulse/tables.ts';
import {organisationTables} from './review/organisation/tables.ts';
import {triageRelationships, triageTables} from './review/triage/tables.ts';
import {updateTables} from './review/updates/tables.ts';
import {exportTables} from './sheets/export/tables.ts';
import {historyTables} from './sheets/history/tables.ts';
import {sheetTables} from './sheets/records/tables.ts';
import {teamTables} from './sheets/team/tables.ts';
import {versionTables} from './sheets/versions/tables.ts';
import {viewTables} from './sheets/views/tables.ts';
import {sourceTables} from './sources/tables.ts';

export const schema = createSchema({
  tables: [
    ...workspaceTables,
    ...sheetTables,
    ...fireTables,
    ...triageTables,
    ...organisationTables,
    ...exportTables,
    ...workflowTables,
    ...chatTables,
    ...sourceTables,
    ...versionTables,
    ...historyTables,
    ...promptTables,
    ...teamTables,
    ...viewTables,
    ...entityPulseTables,
    ...updateTables,
    ...connectorTables,
    ...batchTables,
  ],
  relationships: [
    ...fireRelationships,
    ...triageRelationships,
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
export type Finding = RowOf<'findings'>;

declare module '@rocicorp/zero' {
  interface DefaultTypes {
    schema: Schema;
    context: Identity;
  }
}
