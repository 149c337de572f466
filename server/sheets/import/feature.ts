import {stringify} from 'csv-stringify/sync';
import {sampleTable} from '../../../connectors/sample/organisations.ts';
import {createSample, importSheet, previewUpload} from '../../../zero-schema/sheets/import/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {defineTask} from '../../core/jobs/task.ts';
import {implement} from '../../core/verbs/handler.ts';
import {createSheet} from './create-sheet.ts';
import {importRows} from './import-rows.ts';
import {firstReading, reportingTo, wholeReading} from './readings.ts';
import {uploadRoutes} from './upload-routes.ts';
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
  routes: uploadRoutes,
  handlers: [
    implement(previewUpload, async ({sql, actor, services}, {uploadId, options, early}) => {
      const read = early ? firstReading : wholeReading;
      const upload = {workspaceId: actor.workspaceId, uploadId};
      return (await read(sql, upload, options, reportingTo(services, upload))).preview;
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
