import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {PAGE_SIZE} from '../../../zero-schema/sheets/versions/comparison.ts';
import type {readVersion} from '../../../zero-schema/sheets/versions/verbs.ts';
import {following} from '../../core/http/progress.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {stretchesOf} from './stretches.ts';

type Page = ResultOf<typeof readVersion>;

export async function readVersionPage(
  scope: ServerScope,
  {versionId, search, offset}: {versionId: string; search: string; offset: number},
): Promise<Page> {
  const {sql} = scope;
  const {sheetId, columns} = await getRow(scope, 'versions', versionId, 'version');
  const hasText = () => sql`
    and exists (select from jsonb_each_text(cells)
      where key = any(${columns.map(({id}) => id)}::text[]) and strpos(lower(value), lower(${search.trim()})) > 0)`;
  const stretches = await stretchesOf(sql, sheetId);
  const page: Page = {total: 0, records: []};
  for await (const stretch of following(stretches.length)(stretches)) {
    const matching = () =>
      sql`from version_records where version_id = ${versionId} and ${stretch(sql)} ${search.trim() ? hasText() : sql``}`;
    const [{count}] = await sql<[{count: number}]>`select count(*)::int ${matching()}`;
    const [skipped, wanted] = [Math.max(0, offset - page.total), PAGE_SIZE - page.records.length];
    page.total += count;
    if (wanted === 0 || skipped >= count) continue;
    const records = await sql<Page['records']>`
      select record_id as id, cells ${matching()} order by position, record_id limit ${wanted} offset ${skipped}`;
    page.records.push(...records);
  }
  return page;
}
