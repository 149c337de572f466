import {setTimeout as sleep} from 'node:timers/promises';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {EditionSummary} from '../../../zero-schema/enrich/registers/register.ts';
import type {Sql} from '../../core/database/sql.ts';
import {getRegister} from './registers.ts';

const POLL_MS = 200;

type Waiting = {signal?: AbortSignal; onProgress?(loading: EditionSummary): void};

/** Waits for the edition that is loading, and refuses with the cause if it fails. */
export async function awaitRegister(
  sql: Sql,
  workspaceId: string,
  registerId: string,
  {signal, onProgress}: Waiting = {},
): Promise<EditionSummary> {
  for (;;) {
    const {edition, next} = await getRegister(sql, workspaceId, registerId);
    if (!next && edition) return edition;
    if (next?.status !== 'loading') throw new Refusal('invalid', next?.error ?? 'The register was not loaded.');
    onProgress?.(next);
    await sleep(POLL_MS, undefined, {signal});
  }
}
