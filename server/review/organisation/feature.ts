import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {parseArgs} from '../../../zero-schema/core/verbs/verb.ts';
import {DossierRequestSchema} from '../../../zero-schema/review/organisation/dossier.ts';
import {mergeText} from '../../../zero-schema/review/organisation/merge-text.ts';
import {readOrganisation, writeSummary} from '../../../zero-schema/review/organisation/verbs.ts';
import {getRecord, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import type {Feature} from '../../core/feature.ts';
import {readJson} from '../../core/http/context.ts';
import {scopeFor} from '../../core/verbs/dispatch.ts';
import {implement} from '../../core/verbs/handler.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {sendDocument} from '../documents/send-document.ts';
import {makeDossier} from './make-dossier.ts';
import {organisationOf} from './read-organisation.ts';

export const organisation: Feature = {
  handlers: [
    implement(readOrganisation, async (scope, {recordId}) => {
      const record = await getRecord(scope, recordId);
      return organisationOf(scope, await getFilterContext(scope, record.sheetId), record, 'members');
    }),

    implement(writeSummary, async (scope, {recordId: id, text: mine, base}) => {
      const {record, sheet} = await openRecord(scope, id);
      const stored = await findRow(scope, 'organisationSummaries', id);
      const text = mergeText(base, mine, stored?.text ?? '');
      if (text === undefined) {
        const who = (await findRow(scope, 'members', stored?.writtenBy ?? ''))?.name ?? 'Somebody';
        throw new Refusal('conflict', `${who} has changed the same part of the summary.`);
      }
      const {workspaceId, userId: writtenBy} = scope.actor;
      await scope.tx.mutate.organisationSummaries.upsert({id, workspaceId, text, writtenBy, writtenAt: scope.now});
      scope.journal.summary = `wrote in the summary of ${recordName(sheet, record)}`;
      return {text};
    }),
  ],
  routes(app) {
    app.post('/sheets/:id/dossier', async c => {
      const {services, actor} = c.var;
      const request = parseArgs(DossierRequestSchema, await readJson(c));
      const dossier = await inTransaction(services, work =>
        makeDossier(scopeFor(work, actor), c.req.param('id'), request),
      );
      return sendDocument(services, dossier, request.format);
    });
  },
};
