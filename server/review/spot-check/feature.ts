import {randomInt} from 'node:crypto';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {sampleByRule, takeBackByRule} from '../../../zero-schema/review/spot-check/verbs.ts';
import {getColumn, getSheet, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {markOf, refuseUnseen} from '../../core/verbs/seen.ts';
import {startLongWrite} from '../../sheets/history/long-write.ts';
import {takingBack} from './take-back.ts';
import {uncheckedIds, type Where} from './unchecked.ts';

async function findUnchecked(scope: ServerScope, where: Where): Promise<string[]> {
  await getSheet(scope, where.sheetId);
  if (where.columnId) await getColumn(scope, where.sheetId, where.columnId);
  return uncheckedIds(scope, where);
}

function draw(ids: readonly string[], count: number): string[] {
  const left = [...ids];
  return ids.slice(0, count).flatMap(() => left.splice(randomInt(left.length), 1));
}

export const spotCheck: Feature = {
  longWrites: [takingBack],
  handlers: [
    implement(sampleByRule, async (scope, {count, ...where}) => {
      const ids = await findUnchecked(scope, where);
      return {itemIds: draw(ids, count), total: ids.length, seen: markOf(ids)};
    }),
    implement(takeBackByRule, async (scope, {seen, ...where}) => {
      await openSheet(scope, where.sheetId);
      const itemIds = await findUnchecked(scope, where);
      const values = counted(itemIds.length, 'value');
      if (itemIds.length === 0)
        throw new Refusal('conflict', 'No value here was accepted by rule and is still unchecked.');
      refuseUnseen(seen, markOf(itemIds), `take back ${values}`);
      await startLongWrite(scope, takingBack, where, {steps: itemIds});
      scope.journal.summary = `took back ${values} accepted by rule`;
      return {values: itemIds.length};
    }),
  ],
};
