import * as verbs from '../../../zero-schema/automation/api/read-verbs.ts';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';

/** GET routes for the plain reads. Path and query parameters are the verb's arguments. */
export const READ_ROUTES: Readonly<Record<string, Verb>> = {
  '/sheets': verbs.listSheets,
  '/sheets/:sheetId': verbs.readSheet,
  '/sheets/:sheetId/records': verbs.listRecords,
  '/records/:recordId': verbs.readRecord,
  '/records/:recordId/runs': verbs.listRuns,
  '/records/:recordId/fires': verbs.listFires,
  '/runs/:runId/items': verbs.listItems,
  '/receipts/:fireId': verbs.readReceipt,
  '/packs': verbs.listPacks,
};
