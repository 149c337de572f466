import {withdrawDeliveries} from '../../core/mail/deliveries.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {Traces} from './traces.ts';

/** Stops the messages that link to these records or this sheet, or are a digest of them. Call it while they exist. */
export async function dropWaitingMail(scope: ServerScope, ids: readonly string[]): Promise<void> {
  const digests = await scope.sql<{id: string}[]>`
    select distinct digest_id as id from digest_entries where record_id = any(${[...ids]}::text[])`;
  const traces = new Traces(new Set([...ids, ...digests.map(({id}) => id)]));
  await withdrawDeliveries(scope, (content, aboutId) => traces.points([content, aboutId]));
}
