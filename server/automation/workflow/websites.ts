import {isOwnSite} from '../../../connectors/pages/own-site.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ObservedIssue} from './issues.ts';
import {type Outline, openRowsAmong} from './look.ts';
import {fireAndWait, type Turn} from './turn.ts';

const LEAST_CONFIDENCE = 60;

/** A cell of this shape holds no address but its whole text, so it need not be read. */
const PLAIN = '^\\s*(https?://)?[a-z0-9.-]+(/[^\\s,;|]*)?\\s*$';

export type WebsiteFault = {
  key: string;
  recordId: string;
  name: string;
  text: string;
  better: string;
  movedIn?: string;
};

/** The one address in a cell that does not read as one, such as "see www.acme.org" or "htp://acme.org". */
export function addressWithin(text: string): string | undefined {
  const words = text.replace(/\b(?:htp|htps|htttps?|ttps?|hhttps?):\/\//gi, 'https://').split(/[\s,;|]+/);
  const addresses = words.filter(word => /^[(<]?(?:https?:\/\/|www\.)/i.test(word)).map(parseWebsite);
  const [only, ...more] = addresses.flatMap(each => (each.kind === 'address' ? each.url : []));
  return more.length === 0 ? only : undefined;
}

export async function websiteFaults(sql: Sql, outline: Outline): Promise<WebsiteFault[]> {
  const {sheet, columns, workflow} = outline;
  const columnId = columns.find(({id}) => id === sheet.websiteColumnId)?.id;
  if (!columnId || workflow.constraints.some(each => each.columnId === columnId)) return [];
  const redirects = await sql<{id: string; recordId: string; asked: string; ended: string}[]>`
    select * from (
      select distinct on (f.record_id) f.id, f.record_id as "recordId", f.input->>'website' as asked, e->>'finalUrl' as ended
      from fires f join receipts r using (id), jsonb_array_elements(r.exchanges) e
      where f.sheet_id = ${sheet.id} and f.connector = 'site' and e->'request'->>'url' = f.input->>'website' and e->>'status' = '200'
      order by f.record_id, f.created_at desc
    ) latest where ended is not null`;
  const moves = new Map(
    redirects.filter(({asked, ended}) => !isOwnSite(ended, asked)).map(each => [each.recordId, each]),
  );
  const suspects = await sql<{id: string}[]>`
    select id from records
    where sheet_id = ${sheet.id} and (cells->>${columnId}::text !~* ${PLAIN} or id = any(${[...moves.keys()]}::text[]))
    order by position, id`;
  const faults: WebsiteFault[] = [];
  for await (const {record} of openRowsAmong(
    sql,
    outline,
    suspects.map(({id}) => id),
  )) {
    const text = cellText(record, columnId);
    const [website, move] = [parseWebsite(text), moves.get(record.id)];
    const fault = {key: `website ${record.id} ${text}`, recordId: record.id, name: recordName(sheet, record), text};
    const better = website.kind === 'invalid' && addressWithin(text);
    if (better) faults.push({...fault, better});
    if (website.kind === 'address' && move?.asked === website.url)
      faults.push({...fault, better: move.ended, movedIn: move.id});
  }
  return faults;
}

/** A lapsed domain redirects too, so the new site must name the organisation. */
async function whyDoubtful(turn: Turn, {recordId, better}: WebsiteFault): Promise<string | undefined> {
  const isConfirmed = async (): Promise<boolean> =>
    (
      await turn.services.sql`
      select from items where record_id = ${recordId} and url = ${better} and details ? 'movedFrom' and confidence >= ${LEAST_CONFIDENCE}`
    ).length > 0;
  if (await isConfirmed()) return undefined;
  try {
    await fireAndWait(turn, {recordId, packKey: 'website', stepId: 'site'});
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
  return (await isConfirmed()) ? undefined : 'The new site does not clearly name the organisation.';
}

export async function websiteSearch(turn: Turn, {sheet}: Outline, fault: WebsiteFault): Promise<ObservedIssue> {
  const {key, recordId, name, text, better, movedIn} = fault;
  return {
    key,
    title: `The website of ${name} ${movedIn ? 'has moved' : 'is malformed'}`,
    detail: movedIn ? `${text} now leads to ${better}.` : `“${text}” holds the address ${better}.`,
    evidence: {recordIds: [recordId], fireIds: movedIn ? [movedIn] : []},
    remedy: 'Correct the website',
    calls: [{verb: 'cell.set', args: {recordId, columnId: sheet.websiteColumnId, text: better}}],
    ask: movedIn && (await whyDoubtful(turn, fault)),
  };
}
