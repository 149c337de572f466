import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {type DossierRequest, MOST_DOSSIERS} from '../../../zero-schema/review/organisation/dossier.ts';
import {type SheetRecord, zql} from '../../../zero-schema/schema.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {sortedRecords} from '../../sheets/filters/sorted-records.ts';
import type {Block, Document} from '../documents/document.ts';
import {dossierPages} from './dossier-pages.ts';
import {fullName, organisationOf} from './read-organisation.ts';

export async function makeDossier(scope: ServerScope, sheetId: string, request: DossierRequest): Promise<Document> {
  const {sql, tx, actor, now} = scope;
  const context = await getFilterContext(scope, sheetId);
  const records: SheetRecord[] = [];
  for await (const page of sortedRecords(sql, context, request)) {
    if (records.push(...page) > MOST_DOSSIERS)
      throw new Refusal('limit', `A dossier holds at most ${MOST_DOSSIERS} organisations. Filter the sheet first.`);
  }
  const [first] = records;
  if (!first) throw new Refusal('not-found', 'No organisation passes this filter.');

  const members = await tx.run(zql.members.where('workspaceId', actor.workspaceId));
  const nameOf = (userId: string | null): string => members.find(({id}) => id === userId)?.name ?? 'Winnow';
  const columns = context.columns.filter(({id}) => !request.withoutColumnIds.includes(id));
  const parts: Block[][] = [];
  for (const record of records) {
    const said = zql.comments.where('recordId', record.id).where('archivedAt', 'IS', null).orderBy('createdAt', 'asc');
    const organisation = await organisationOf(scope, {...context, columns}, record, 'outsiders');
    parts.push(
      dossierPages(organisation, request.comments ? await tx.run(said) : null, {
        now,
        timeZone: request.timeZone,
        nameOf,
      }),
    );
  }
  return {
    title: records.length === 1 ? `${fullName(context, first)} dossier` : `${context.sheet.name} dossiers`,
    parts,
  };
}
