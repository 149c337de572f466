import {isOwnSite} from '../../connectors/pages/own-site.ts';
import {parseWebsite} from '../../zero-schema/links/website.ts';
import type {SheetRecord} from '../../zero-schema/schema.ts';
import {cellText} from '../../zero-schema/sheets/cell.ts';
import {recordName} from '../../zero-schema/sheets/lookups.ts';
import type {Sql} from '../database/sql.ts';
import {NeedsDecision} from './guard.ts';
import type {Finding} from './issues.ts';
import type {Look} from './look.ts';
import {fireAndWait, type Turn} from './turn.ts';

const LEAST_CONFIDENCE = 60;

export type WebsiteFault = {record: SheetRecord; text: string; better: string; movedIn?: string};

/** The one address in a cell that does not read as one, such as "see www.acme.org" or "htp://acme.org". */
export function addressWithin(text: string): string | undefined {
  const words = text.replace(/\b(?:htp|htps|htttps?|ttps?|hhttps?):\/\//gi, 'https://').split(/[\s,;|]+/);
  const addresses = words.filter(word => /^[(<]?(?:https?:\/\/|www\.)/i.test(word)).map(parseWebsite);
  const [only, ...more] = addresses.flatMap(each => (each.kind === 'address' ? each.url : []));
  return more.length === 0 ? only : undefined;
}

export async function websiteFaults(sql: Sql, {sheet, columns, rows}: Look): Promise<WebsiteFault[]> {
  if (!columns.some(({id}) => id === sheet.websiteColumnId)) return [];
  const redirects = await sql<{id: string; recordId: string; asked: string; ended: string | null}[]>`
    select distinct on (f.record_id) f.id, f.record_id as "recordId", f.input->>'website' as asked, e->>'finalUrl' as ended
    from fires f join receipts r using (id), jsonb_array_elements(r.exchanges) e
    where f.sheet_id = ${sheet.id} and f.connector = 'site' and e->'request'->>'url' = f.input->>'website' and e->>'status' = '200'
    order by f.record_id, f.created_at desc`;
  const byRecord = new Map(redirects.map(each => [each.recordId, each]));
  return rows.flatMap(({record}): WebsiteFault[] => {
    const text = cellText(record, sheet.websiteColumnId);
    const website = parseWebsite(text);
    const better = website.kind === 'invalid' && addressWithin(text);
    if (better) return [{record, text, better}];
    const seen = byRecord.get(record.id);
    const hasMoved =
      website.kind === 'address' && seen?.asked === website.url && seen.ended && !isOwnSite(seen.ended, seen.asked);
    return hasMoved && seen.ended ? [{record, text, better: seen.ended, movedIn: seen.id}] : [];
  });
}

/** A lapsed domain redirects too, so the new site must name the organisation. */
async function whyDoubtful(turn: Turn, {record, better}: WebsiteFault): Promise<string | undefined> {
  const isConfirmed = async (): Promise<boolean> =>
    (
      await turn.services.sql`
      select from items where record_id = ${record.id} and url = ${better} and details ? 'movedFrom' and confidence >= ${LEAST_CONFIDENCE}`
    ).length > 0;
  if (await isConfirmed()) return undefined;
  try {
    await fireAndWait(turn, {recordId: record.id, packKey: 'website', stepId: 'site'});
  } catch (error) {
    if (error instanceof NeedsDecision) return error.message;
    throw error;
  }
  return (await isConfirmed()) ? undefined : 'The new site does not clearly name the organisation.';
}

export async function websiteFinding(turn: Turn, {sheet}: Look, fault: WebsiteFault): Promise<Finding> {
  const {record, text, better, movedIn} = fault;
  return {
    key: `website ${record.id} ${text}`,
    title: `The website of ${recordName(sheet, record)} ${movedIn ? 'has moved' : 'is malformed'}`,
    detail: movedIn ? `${text} now leads to ${better}.` : `“${text}” holds the address ${better}.`,
    evidence: {recordIds: [record.id], fireIds: movedIn ? [movedIn] : []},
    remedy: 'Correct the website',
    calls: [{verb: 'cell.set', args: {recordId: record.id, columnId: sheet.websiteColumnId, text: better}}],
    ask: movedIn && (await whyDoubtful(turn, fault)),
  };
}
