import {stringify} from 'csv-stringify/sync';
import {listRegisters, loadRegister} from '../../../../zero-schema/enrich/registers/verbs.ts';
import {until} from '../../../testing/until.ts';
import {storeFile} from '../files.ts';

export const storeTable = (sql, {workspaceId}, table, name = 'trusts.csv') =>
  storeFile(sql, workspaceId, name, [Buffer.from(typeof table === 'string' ? table : stringify(table))]);

/** Loads tables as one edition, and gives the register once that has worked or failed. */
export async function loadTables(sql, people, tables, args = {}) {
  const fileIds = await Promise.all(
    tables.map((table, at) => storeTable(sql, people, table, at ? `part ${at + 1}.csv` : undefined)),
  );
  const {registerId} = await people.editor.call(loadRegister, {fileIds, ...args});
  return until(async () => {
    const {registers} = await people.viewer.call(listRegisters, {});
    return registers.find(({id, next}) => id === registerId && next?.status !== 'loading');
  });
}
