import {stringify} from 'csv-stringify/sync';
import {previewReimport, reimport} from '../../../../zero-schema/sheets/update/verbs.ts';
import type {startApp} from '../../../testing/app.ts';
import {awaitImport} from '../../import/await-import.ts';
import {storeUpload} from '../../import/uploads.ts';

/** A team, its sheet of these rows, and ways to update it. The first row holds the headers. */
export async function sheetToUpdate({sql, team: newTeam}: Awaited<ReturnType<typeof startApp>>, rows: string[][]) {
  const team = await newTeam();
  const sheet = await team.importRows(rows);
  const {sheetId} = sheet;
  const file = async (content: string[][]) => ({
    sheetId,
    uploadId: await storeUpload(sql, team.workspaceId, 'again.csv', Buffer.from(stringify(content))),
    options: {headerRow: 1, separator: ','},
  });
  return {
    ...team,
    ...sheet,
    file,
    preview: async (content: string[][], more = {}) =>
      team.editor.call(previewReimport, {...(await file(content)), ...more}),
    async update(content: string[][], more = {}, person = team.editor) {
      const result = await person.call(reimport, {...(await file(content)), ...more});
      await awaitImport(sql, sheetId);
      return result;
    },
    /** The sheet as it stands, without the column that a pack fills. */
    async table(): Promise<string[][]> {
      await awaitImport(sql, sheetId);
      const columns = await sql`
        select id, name from columns where sheet_id = ${sheetId} and archived_at is null and name <> 'News page'
        order by position`;
      const records =
        await sql`select cells from records where sheet_id = ${sheetId} and archived_at is null order by position, id`;
      return [columns.map(({name}) => name), ...records.map(({cells}) => columns.map(({id}) => cells[id] ?? ''))];
    },
  };
}
