import * as v from 'valibot';
import {Id} from '../../../zero-schema/core/verbs/args.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {
  createDigest,
  deleteDigest,
  listDigests,
  previewDigest,
  readDigest,
  sendDigest,
  setDigestWebhook,
} from '../../../zero-schema/review/digests/verbs.ts';
import {getSheet, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {listDeliveries} from '../../core/mail/deliveries.ts';
import {getMailSettings} from '../../core/mail/settings.ts';
import {implement} from '../../core/verbs/handler.ts';
import {sendDocument} from '../documents/send-document.ts';
import {writeHtml} from '../documents/write-html.ts';
import {MARKDOWN, writeText} from '../documents/write-text.ts';
import {inMs} from '../updates/list-updates.ts';
import {makeDigest, previewOf} from './make-digest.ts';
import {documentOf, findDigests, getDigest, lockDigest} from './past-digests.ts';
import {postDigest} from './post-digest.ts';
import {deliverDigest} from './send-digest.ts';
import {hasWebhook, storeWebhook} from './webhook.ts';

const FileRequest = v.object({id: Id, format: v.picklist(['docx', 'md', 'html'])});

export const digests: Feature = {
  tasks: [postDigest],
  async lastDigestAt(sql, sheetId) {
    const [last] = await sql<{at: number | null}[]>`
      select ${inMs(sql, sql`max(created_at)`)} as at from digests where sheet_id = ${sheetId}`;
    return last?.at ?? null;
  },
  handlers: [
    implement(previewDigest, previewOf),
    implement(createDigest, makeDigest),
    implement(sendDigest, deliverDigest),
    implement(setDigestWebhook, async (scope, {sheetId, url}) =>
      storeWebhook(scope, (await openSheet(scope, sheetId)).id, url),
    ),

    implement(readDigest, async (scope, {digestId}) => {
      const digest = await getDigest(scope, digestId);
      const document = await documentOf(scope.sql, digest);
      const deliveries = await listDeliveries(scope, digestId);
      return {digest, html: writeHtml(document), markdown: writeText(document, MARKDOWN), deliveries};
    }),

    implement(listDigests, async (scope, {sheetId}) => {
      const {workspaceId} = await getSheet(scope, sheetId);
      return {
        digests: await findDigests(scope, 'sheet_id', sheetId),
        hasMail: (await getMailSettings(scope.sql, workspaceId)) !== null,
        hasWebhook: await hasWebhook(scope.sql, sheetId),
      };
    }),

    implement(deleteDigest, async (scope, {digestId}) => {
      const {sheetId, title} = await lockDigest(scope, digestId);
      await openSheet(scope, sheetId);
      if ((await listDeliveries(scope, digestId)).some(({status}) => status !== 'failed'))
        throw new Refusal('conflict', 'This digest has gone out, or may have, so it is kept.');
      await scope.sql`delete from digests where id = ${digestId}`;
      scope.journal.summary = `deleted the digest “${title}”`;
    }),
  ],
  routes(app) {
    app.get('/digests/:id/:format', async c => {
      const {services, actor} = c.var;
      const {sql} = services;
      const {id, format} = parseArgs(FileRequest, c.req.param());
      return sendDocument(services, await documentOf(sql, await getDigest({sql, actor}, id)), format);
    });
  },
};
