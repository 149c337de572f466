import {ExportRequestSchema} from '../../zero-schema/exports/request.ts';
import {parseArgs} from '../../zero-schema/verbs/verb.ts';
import type {Feature} from '../feature.ts';
import {readJson} from '../http/context.ts';
import {download} from '../http/download.ts';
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
