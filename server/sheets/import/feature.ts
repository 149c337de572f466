import {stringify} from 'csv-stringify/sync';
import {sampleTable} from '../../../connectors/sample/organisations.ts';
import {createSample, importSheet, previewUpload} from '../../../zero-schema/sheets/import/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {requireRole} from '../../core/http/context.ts';
import {defineTask} from '../../core/jobs/task.ts';
import {implement} from '../../core/verbs/handler.ts';
import {createSheet} from './create-sheet.ts';
import {importRows} from './import-rows.ts';
import {firstReading, wholeReading} from './readings.ts';
import {storeUpload} from './uploads.ts';

const forgetUploads = defineTask({
  name: 'forget-uploads',
  schedule: '17 * * * *',
  async run(_, {services: {sql}}) {
    await sql`delete from uploads where created_at < now() - interval '1 day'`;
  },
});

export const importing: Feature = {
  tasks: [importRows, forgetUploads],
  routes(app) {
    app.post('/uploads', async c => {
      requireRole(c, 'editor');
      const bytes = Buffer.from(await c.req.arrayBuffer());
      const {services, actor} = c.var;
      return c.json({uploadId: await storeUpload(services.sql, actor.workspaceId, c.req.query('name') ?? '', bytes)});
    });
  },
  handlers: [
    implement(previewUpload, async ({sql, actor}, {uploadId, options, early}) => {
      const read = early ? firstReading : wholeReading;
      return (await read(sql, {workspaceId: actor.workspaceId, uploadId}, options)).preview;
    }),
    implement(importSheet, createSheet),
    implement(createSample, async scope => {
      const {columns, rows} = sampleTable();
      const bytes = Buffer.from(stringify([columns, ...rows]));
      const uploadId = await storeUpload(scope.sql, scope.actor.workspaceId, 'sample.csv', bytes);
      const options = {encoding: 'UTF-8', separator: ',', headerRow: 1};
      return createSheet(scope, {uploadId, name: 'Sample organisations', options, isSample: true});
    }),
  ],
};
