import type {Reply} from '../../../connectors/connector.ts';
import type {Reuse} from '../../../connectors/http/converse.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Check, Problem} from '../../../zero-schema/review/updates/update.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Setup} from '../../../zero-schema/sheets/targets/setup.ts';
import type {Attempt} from '../../core/jobs/task.ts';
import type {Errand} from '../../enrich/requests/ledger.ts';

/** One check at one record. */
export type Visit = FilterContext & {
  attempt: Attempt;
  check: Check;
  record: SheetRecord;
  setup: Setup;
  /** Reads each address once in the visit. */
  reuse: Reuse;
};

/** How one part of a visit went. `read` counts the sources that answered, and `silent` names services that did not. */
export type Looked = {read: number; problems: Problem[]; silent?: string[]};

export class Cancelled extends Error {}

export function onceEach(): Reuse {
  const replies = new Map<string, Promise<Reply>>();
  return (request, send) => {
    const key = JSON.stringify([request.url, request.headers, request.draw]);
    const reply = replies.get(key) ?? send();
    replies.set(key, reply);
    return reply;
  };
}

/** A paid request goes in the ledger. A free one has its fire's receipt if it finds something, and otherwise none. */
export const errandFor = ({check}: Visit, isPaid = false): Errand => ({
  purpose: 'check',
  workspaceId: check.workspaceId,
  sheetId: check.sheetId,
  userId: check.startedBy,
  batchId: check.id,
  fireId: isPaid ? undefined : randomId(),
});

/** Call it before each request, and before drawing a conclusion from one. */
export async function goOn({attempt, check}: Visit): Promise<void> {
  attempt.signal.throwIfAborted();
  const running = await attempt.services.sql`select from checks where id = ${check.id} and status = 'running'`;
  if (running.length === 0) throw new Cancelled();
}
