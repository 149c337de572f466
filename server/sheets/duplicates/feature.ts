import {listAliases, listDuplicates} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import {readAhead} from '../../core/database/read-ahead.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {countRecords, followRecords} from '../filters/follow-records.ts';
import {getFilterContext, scanRecords} from '../filters/scan-records.ts';
import {readAliases} from './aliases.ts';
import {findDuplicates} from './find-duplicates.ts';
import {type Candidate, readKeys} from './record-keys.ts';

async function* candidatesOf(sql: Sql, context: FilterContext): AsyncGenerator<Candidate[]> {
  const {sheet, columns, packs} = context;
  const [nameId, websiteId] = [sheet.nameColumnId ?? '', sheet.websiteColumnId ?? ''];
  const matchIds = packs
    .flatMap(({key, want}) => (want === 'register-match' && sheet.targets[key]) || [])
    .filter(id => columns.some(column => column.id === id));
  for await (const rows of readAhead(scanRecords(sql, context, [], [], undefined, [nameId, websiteId, ...matchIds]))) {
    yield rows.map(({record}) => ({
      id: record.id,
      name: cellText(record, nameId),
      website: cellText(record, websiteId),
      matches: matchIds.map(id => cellText(record, id).trim()),
    }));
  }
}

export const duplicates: Feature = {
  handlers: [
    implement(listDuplicates, async (scope, {sheetId}) => {
      const candidates = candidatesOf(scope.sql, await getFilterContext(scope, sheetId));
      return findDuplicates(await readKeys(followRecords(candidates, await countRecords(scope.sql, sheetId))));
    }),
    implement(listAliases, async (scope, {recordId}) => ({
      aliases: await readAliases(scope.sql, (await getRecord(scope, recordId)).id),
    })),
  ],
};
