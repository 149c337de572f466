import {parseArgs, type ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {FileFormatSchema} from '../../../zero-schema/sheets/export/format.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {
  compareVersions,
  promote,
  readOrigin,
  readVersion,
  restoreVersion,
} from '../../../zero-schema/sheets/versions/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {sendFile} from '../export/send-file.ts';
import {compareStates} from './compare.ts';
import {exportVersion} from './export-version.ts';
import {saveVersion} from './promote.ts';
import {readVersionPage} from './read-version.ts';
import {longRestore, startRestore} from './restore.ts';

export const versions: Feature = {
  longWrites: [longRestore],
  handlers: [
    implement(promote, saveVersion),
    implement(compareVersions, compareStates),
    implement(restoreVersion, (scope, {versionId}) => startRestore(scope, versionId)),
    implement(readVersion, readVersionPage),
    implement(readOrigin, async (scope, {sheetId}) => {
      await getSheet(scope, sheetId);
      const imports = await scope.sql<ResultOf<typeof readOrigin>>`
        select e.id, summary, file_name as "fileName", actor_id as by, extract(epoch from e.created_at)::float8 * 1000 as at
        from events e left join uploads u on u.id = e.args->>'uploadId' and u.workspace_id = e.workspace_id
        where sheet_id = ${sheetId} and verb in ('sheet.import', 'sheet.create_sample', 'sheet.reimport')
        order by e.created_at`;
      return [...imports];
    }),
  ],
  routes(app) {
    app.get('/versions/:id/export/:format{csv|xlsx}', async c => {
      const format = parseArgs(FileFormatSchema, {format: c.req.param('format'), style: c.req.query('style')});
      return sendFile(await exportVersion(c.var.services, c.var.actor, c.req.param('id'), format));
    });
  },
};
