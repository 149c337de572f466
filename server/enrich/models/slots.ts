import {createSlots, type Slots, UNLIMITED} from '../../../connectors/http/slots.ts';
import type {Services} from '../../core/services.ts';
import {type Access, originOf} from '../connectors/accounts.ts';
import type {Errand} from '../requests/ledger.ts';

/** A server without a key is somebody's own, and Ollama answers one request at a time. */
const OWN_SERVER_AT_ONCE = 2;
const slotsByServer = new Map<string, Slots>();

/** Requests wait here, where no deadline runs, and not in the server's queue. Whoever is watching goes first. */
export function modelSlots({settings}: Services, {baseUrl, key}: Access, {batchId}: Pick<Errand, 'batchId'>): Slots {
  const count = settings.WINNOW_MODEL_CONCURRENCY ?? (key ? undefined : OWN_SERVER_AT_ONCE);
  if (!count) return UNLIMITED;
  const slots = slotsByServer.get(originOf(baseUrl)) ?? createSlots(count);
  slotsByServer.set(originOf(baseUrl), slots);
  return work => slots(work, batchId ? 1 : 0);
}
