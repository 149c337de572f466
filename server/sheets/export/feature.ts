import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {ExportRequestSchema} from '../../../zero-schema/sheets/export/request.ts';
import type {Feature} from '../../core/feature.ts';
import {readJson} from '../../core/http/context.ts';
import {download} from '../../core/http/download.ts';
import {exportSheet} from './export-sheet.ts';

export const exporting: Feature = {
  routes(app) {
    app.post('/sheets/:id/export', async c => {
      const request = parseArgs(ExportRequestSchema, await readJson(c));
      const {fileName, contentType, chunks} = await exportSheet(
        c.var.services,
        c.var.actor,
        c.req.param('id'),
        request,
      );
      return download(fileName, contentType, chunks);
    });
  },
};
