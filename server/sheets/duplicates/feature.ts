import {type Candidate, findDuplicates} from '../../../zero-schema/sheets/duplicates/duplicates.ts';
import {listAliases, listDuplicates} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {getRecord, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {readAliases} from './aliases.ts';

const MOST_GROUPS = 2000;

export const duplicates: Feature = {
  handlers: [
    implement(listDuplicates, async (scope, {sheetId}) => {
      const {nameColumnId, websiteColumnId} = await getSheet(scope, sheetId);
      const groups = findDuplicates(
        await scope.sql<Candidate[]>`
          select id, coalesce(cells->>${nameColumnId}::text, '') as name,
            coalesce(cells->>${websiteColumnId}::text, '') as website
          from records where sheet_id = ${sheetId} and archived_at is null order by position, id`,
      );
      return {groups: groups.slice(0, MOST_GROUPS), total: groups.length};
    }),
    implement(listAliases, async (scope, {recordId}) => ({
      aliases: await readAliases(scope.sql, (await getRecord(scope, recordId)).id),
    })),
  ],
};
