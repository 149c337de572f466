import type {ConversationResult} from '../../../connectors/http/converse.ts';
import type {ConnectorId} from '../../../zero-schema/catalogue.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {FireInput} from '../../../zero-schema/enrich/fires/tables.ts';
import type {Fire, SheetRecord} from '../../../zero-schema/schema.ts';
import {isSameWebsite} from '../../../zero-schema/sheets/targets/stale.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {finishFire} from '../../enrich/fires/finish-fire.ts';
import type {FireJob} from '../../enrich/fires/hooks.ts';
import {startRun} from '../../enrich/items/runs.ts';

type Asking = {packKey: string; stepId: string; connector: ConnectorId; input: FireInput};

/** A fire that is stored only if it finds something new. */
export const unstoredFire = ({id: recordId, workspaceId, sheetId}: SheetRecord, asking: Asking): Fire => ({
  ...asking,
  id: randomId(),
  workspaceId,
  sheetId,
  recordId,
  runId: '',
  batchId: null,
  status: 'firing',
  reason: null,
  cause: null,
  advice: null,
  httpStatus: null,
  itemCount: 0,
  credits: 0,
  attempts: 1,
  requestedBy: null,
  createdAt: Date.now(),
  startedAt: Date.now(),
  retryAt: null,
  finishedAt: null,
});

async function openRun(sql: Sql, {fire, record}: FireJob): Promise<string> {
  const {website} = fire.input;
  const [open] = await sql<{id: string; website: string | null}[]>`
    select id, website from runs where record_id = ${record.id} and pack_key = ${fire.packKey} and closed_at is null`;
  return open && isSameWebsite(open.website, website) ? open.id : startRun(sql, record, fire.packKey, website);
}

/** Stores an unstored fire as any other ends: with its receipt, items and findings. It locks the record. */
export async function storeFind(work: Work, job: FireJob, result: ConversationResult): Promise<void> {
  const {sql} = work;
  await sql`select from records where id = ${job.record.id} for no key update`;
  const fire = {...job.fire, runId: await openRun(sql, job)};
  await sql`
    insert into fires (id, workspace_id, sheet_id, record_id, pack_key, run_id, step_id, connector, input, status,
      attempts, started_at)
    values (${fire.id}, ${fire.workspaceId}, ${fire.sheetId}, ${fire.recordId}, ${fire.packKey}, ${fire.runId},
      ${fire.stepId}, ${fire.connector}, ${jsonb(sql, fire.input)}, 'found', 1, now())`;
  // A summary may be written by a model, which a check must not pay for.
  const pack = {...job.pack, settings: {...job.pack.settings, scoring: 'none'}};
  await finishFire(work, {...job, pack, fire}, result);
}
