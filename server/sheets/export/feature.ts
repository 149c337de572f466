import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {ExportRequestSchema} from '../../../zero-schema/sheets/export/request.ts';
import {previewExport} from '../../../zero-schema/sheets/export/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {readJson} from '../../core/http/context.ts';
import {implement} from '../../core/verbs/handler.ts';
import {exportSheet, planExport} from './export-sheet.ts';
import {previewRows} from './preview-export.ts';
import {sendFile} from './send-file.ts';

export const exporting: Feature = {
  handlers: [
    implement(previewExport, async (scope, {sheetId, ...request}) =>
      previewRows(scope.sql, await planExport(scope, sheetId, {...request, style: 'safe'})),
    ),
  ],
  routes(app) {
    app.post('/sheets/:id/export', async c => {
      const request = parseArgs(ExportRequestSchema, await readJson(c));
      return sendFile(await exportSheet(c.var.services, c.var.actor, c.req.param('id'), request));
    });
  },
};
