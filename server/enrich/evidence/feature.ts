import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {attachEvidence, readCellEvidence, readItemEvidence} from '../../../zero-schema/enrich/evidence/verbs.ts';
import {readCell} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumn, getRecord, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {sourceOf, writeCells} from '../../../zero-schema/sheets/records/write-cell.ts';
import type {Feature} from '../../core/feature.ts';
import {defineTask, enqueue} from '../../core/jobs/task.ts';
import {implement} from '../../core/verbs/handler.ts';
import {readPage} from '../pages/read-page.ts';
import {cellEvidence, itemEvidence} from './show-evidence.ts';

type Citation = {
  workspaceId: string;
  userId: string | null;
  sheetId: string;
  recordId: string;
  url: string;
  isSample: boolean;
};

const saveCitedPage = defineTask<Citation>({
  name: 'save-cited-page',
  async run({recordId, url, isSample, ...who}, attempt) {
    const {reply, judgement, snapshotId} = await readPage(
      attempt,
      {purpose: 'page', ...who},
      {url, purpose: 'evidence', isSample},
    );
    attempt.signal.throwIfAborted();
    const page = reply.ok && reply.status < 400 ? reply : undefined;
    await attempt.services.sql`
      insert into cited_pages (record_id, url, workspace_id, snapshot_id, content_type, problem)
      select id, ${url}, workspace_id, ${page ? snapshotId : null}, ${page?.headers['content-type'] ?? null},
        ${page ? null : `No copy could be saved. ${judgement.reason}`}
      from records where id = ${recordId}`;
  },
});

export const evidence: Feature = {
  tasks: [saveCitedPage],
  handlers: [
    implement(readItemEvidence, async (scope, {itemId, whole}) =>
      itemEvidence(scope, await getRow(scope, 'items', itemId, 'item'), whole),
    ),
    implement(readCellEvidence, async (scope, {recordId, columnId, whole}) => {
      const record = await getRecord(scope, recordId);
      return cellEvidence(scope, record, (await getColumn(scope, record.sheetId, columnId)).id, whole);
    }),
    implement(attachEvidence, async (scope, {recordId, columnId, url: typed, quote, seen}) => {
      const {record, sheet} = await openRecord(scope, recordId);
      const column = await getColumn(scope, sheet.id, columnId);
      const {text, source} = readCell(record, columnId);
      const address = parseWebsite(typed);
      if (address.kind !== 'address')
        throw new Refusal(
          'invalid',
          address.kind === 'empty'
            ? 'Give the address of the page that says so.'
            : `${address.why}: “${typed.trim()}”.`,
        );
      if (!text.trim()) throw new Refusal('invalid', `${column.name} is empty. Type the value first.`);
      if (seen !== undefined && seen !== text)
        throw new Refusal('conflict', `${column.name} has changed to “${text.slice(0, 200)}” meanwhile.`);
      if (source?.itemId)
        throw new Refusal('conflict', 'This value was accepted from a suggestion, and keeps that evidence.');
      const {url} = address;
      const cited = {...sourceOf(scope, 'typed'), evidence: {url, quote, snapshotId: null, at: scope.now}};
      await writeCells(scope, record, [[columnId, {text, source: cited}]]);
      const {workspaceId, userId} = scope.actor;
      await enqueue(scope.sql, saveCitedPage, {
        workspaceId,
        userId,
        sheetId: sheet.id,
        recordId,
        url,
        isSample: sheet.isSample,
      });
      scope.journal.summary = `gave evidence for ${column.name} of ${recordName(sheet, record)}`;
    }),
  ],
};
