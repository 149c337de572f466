import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {NEW_COLUMN, SKIPPED_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import type {reimport} from '../../../zero-schema/sheets/update/verbs.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {startLongWrite} from '../history/long-write.ts';
import type {LongWrite} from '../history/long-write-kind.ts';
import {lockLongWrites} from '../history/long-write-rows.ts';
import {compareFile} from './compare-file.ts';
import {planUpdate, type UpdateStep} from './plan-update.ts';
import {rememberChoices} from './update-choices.ts';
import type {UpdateRequest} from './update-request.ts';
import {writeUpdate} from './write-update.ts';

export const longUpdate: LongWrite<UpdateRequest & {keyColumnId: string}, UpdateStep> = {
  name: 'update',
  label: () => 'Updating from a file',
  chunkSize: 300,
  plan: async (scope, request) => planUpdate(scope.sql, await compareFile(scope, request), request),
  write: writeUpdate,
};

export async function startUpdate(scope: ServerScope, request: UpdateRequest): Promise<ResultOf<typeof reimport>> {
  const {sheetId} = request;
  await openSheet(scope, sheetId);
  await lockLongWrites(scope.sql, sheetId);
  const comparison = await compareFile(scope, request);
  const keyColumnId = comparison.key?.id ?? '';

  // Fixed now, so that it means the same if it has to wait. A colleague's update may add its new columns meanwhile.
  const isChosen = (header: string): boolean => request.mapping.some(each => each.header === header);
  const mapping = comparison.mapping
    .filter(({header, to}) => isChosen(header) || (to !== NEW_COLUMN && to !== SKIPPED_COLUMN))
    .map(({header, to}) => ({header, to}));
  let [added, changed] = [0, 0];
  async function* steps(): AsyncGenerator<UpdateStep[]> {
    for await (const some of planUpdate(scope.sql, comparison, request)) {
      added += some.filter(({kind}) => kind === 'add').length;
      changed += some.filter(({kind}) => kind === 'change').length;
      yield some;
    }
  }
  const {finished} = await startLongWrite(scope, longUpdate, {...request, keyColumnId, mapping}, {steps: steps()});
  await rememberChoices(
    scope,
    sheetId,
    keyColumnId,
    mapping.filter(({to}) => to !== NEW_COLUMN),
  );

  const columns = comparison.mapping.filter(({to}) => to === NEW_COLUMN).length;
  scope.journal.summary = `updated from a file, adding ${counted(added, 'record')} and changing ${counted(changed, 'record')}`;
  return {rows: added + changed, columns, finished};
}
