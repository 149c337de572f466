import {MAX_GROUPS} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {findNearValues, previewCleaning} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getColumn} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {getFilterContext, scanRecords} from '../filters/scan-records.ts';
import {applyHandler, longCleaning} from './apply-cleaning.ts';
import {groupNearValues} from './near-values.ts';
import {followWrites, readNotations} from './notations.ts';
import {emptyPreview, planCleaning} from './plan-cleaning.ts';

export const cleaning: Feature = {
  tasks: [readNotations],
  longWrites: [longCleaning],
  derive: followWrites,
  handlers: [
    applyHandler,
    implement(previewCleaning, async (scope, args) => {
      const preview = emptyPreview();
      for await (const _ of planCleaning(scope, args, preview));
      return preview;
    }),
    implement(findNearValues, async (scope, {sheetId, filter, columnId, likeness}) => {
      const context = await getFilterContext(scope, sheetId);
      await getColumn(scope, sheetId, columnId);
      const counts = new Map<string, number>();
      for await (const page of scanRecords(scope.sql, context, filter, [], undefined, [columnId]))
        for (const text of page.map(({record}) => cellText(record, columnId)))
          counts.set(text, (counts.get(text) ?? 0) + 1);
      const groups = groupNearValues(counts, likeness);
      return {groups: groups.slice(0, MAX_GROUPS), total: groups.length};
    }),
  ],
};
