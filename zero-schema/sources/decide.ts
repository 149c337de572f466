import {patchRow} from '../core/verbs/rows.ts';
import type {Scope} from '../core/verbs/scope.ts';
import type {SourceStatus} from './model.ts';
import type {Source} from './source.ts';

/** Records a person's decision on the address that the source has now. */
export async function decide(scope: Scope, source: Source, status: SourceStatus, note = ''): Promise<void> {
  if (source.status === status && note === (source.decision?.note ?? '')) return;
  const signed = {url: source.url, note, by: scope.actor.userId, at: scope.now};
  await patchRow(scope, 'sources', source.gate, {decision: status === 'candidate' ? null : {status, ...signed}});
}
