import {type Candidate, findDuplicates} from '../../../zero-schema/sheets/duplicates/duplicates.ts';
import {listAliases, listDuplicates} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {getColumns, getRecord, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {readAliases} from './aliases.ts';

const MOST_GROUPS = 2000;

export const duplicates: Feature = {
  handlers: [
    implement(listDuplicates, async (scope, {sheetId}) => {
      const {nameColumnId, websiteColumnId, targets} = await getSheet(scope, sheetId);
      const live = new Set((await getColumns(scope, sheetId)).map(({id}) => id));
      const matchColumns = (await getPacks(scope))
        .flatMap(({key, want}) => (want === 'register-match' && targets[key]) || [])
        .filter(id => live.has(id));
      const groups = findDuplicates(
        await scope.sql<Candidate[]>`
          select id, coalesce(cells->>${nameColumnId}::text, '') as name,
            coalesce(cells->>${websiteColumnId}::text, '') as website,
            array(select btrim(coalesce(cells->>each, '')) from unnest(${matchColumns}::text[]) each) as matches
          from records where sheet_id = ${sheetId} and archived_at is null order by position, id`,
      );
      return {groups: groups.slice(0, MOST_GROUPS), total: groups.length};
    }),
    implement(listAliases, async (scope, {recordId}) => ({
      aliases: await readAliases(scope.sql, (await getRecord(scope, recordId)).id),
    })),
  ],
};
