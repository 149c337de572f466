import {decideAll} from '../../../zero-schema/review/triage/decide.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import type {LongWrite} from '../../sheets/history/long-write-kind.ts';
import {uncheckedIds, type Where} from './unchecked.ts';

/** The values are fixed when it is asked for. One that somebody checks or changes meanwhile stays. */
export const takingBack: LongWrite<Where, string> = {
  name: 'take-back-by-rule',
  label: () => 'Taking back values accepted by rule',
  chunkSize: 50,
  async write(scope, itemIds, where) {
    const findings = (ids: string[]) => scope.tx.run(zql.findings.where('id', 'IN', ids));
    await scope.lock('records', [...new Set((await findings(itemIds)).map(({recordId}) => recordId))]);
    const due = await findings(await uncheckedIds(scope, where, itemIds));
    for (const [recordId, own] of Map.groupBy(due, finding => finding.recordId)) {
      await decideAll(
        scope,
        await getRecord(scope, recordId),
        own.map(finding => [finding, {state: 'pending'}]),
      );
    }
    return itemIds.length - due.length;
  },
};
