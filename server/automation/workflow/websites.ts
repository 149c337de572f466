import {isOwnSite} from '../../../connectors/pages/own-site.ts';
import type {PlannedCall} from '../../../zero-schema/automation/workflow/workflow.ts';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ObservedIssue} from './issues.ts';
import {type Outline, openRowsAmong} from './look.ts';
import {readAddresses} from './read-addresses.ts';
import {fireAndWait, type Turn} from './turn.ts';

const LEAST_CONFIDENCE = 60;

/** A cell of this shape holds no address but its whole text, so it need not be read. */
const PLAIN = '^\\s*(https?://)?[a-z0-9.-]+(/[^\\s,;|]*)?\\s*$';

const MOST_CHOICES = 5;

/** `addresses` are what the cell could hold instead. */
export type WebsiteFault = {key: string; recordId: string; name: string; text: string; addresses: string[]} & {
  isSlip?: boolean;
  movedIn?: string;
};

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
    const read = website.kind === 'invalid' && readAddresses(text);
    if (read && read.addresses.length > 0) faults.push({...fault, ...read});
    if (website.kind === 'address' && move?.asked === website.url)
      faults.push({...fault, addresses: [move.ended], movedIn: move.id});
  }
  return faults;
}

/** A lapsed domain redirects too, so the new site must name the organisation. */
async function whyDoubtful(turn: Turn, recordId: string, better: string): Promise<string | undefined> {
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

const MORE_THAN_AN_ADDRESS = 'The cell says more than an address, and its other words would be lost.';

/** Unasked, only the spelling of one address is mended. From “Edit workflow” up, so is a move that the new site confirms. */
export async function websiteSearch(
  turn: Turn,
  {sheet, workflow}: Outline,
  fault: WebsiteFault,
): Promise<ObservedIssue> {
  const {key, recordId, name, text, addresses, isSlip, movedIn} = fault;
  const [better = ''] = addresses;
  const use = (address: string): PlannedCall[] => [
    {verb: 'cell.set', args: {recordId, columnId: sheet.websiteColumnId, text: address}},
  ];
  const base = {key, evidence: {recordIds: [recordId], fireIds: movedIn ? [movedIn] : []}};
  const correction = {...base, remedy: 'Correct the website', calls: use(better)};
  if (movedIn) {
    const mayFollow = ['edit', 'full'].includes(workflow.settings.autonomy);
    return {
      ...correction,
      title: `The website of ${name} has moved`,
      detail: `${text} now leads to ${better}.`,
      ask: /\s/.test(text.trim())
        ? MORE_THAN_AN_ADDRESS
        : ((await whyDoubtful(turn, recordId, better)) ??
          (mayFollow ? undefined : 'The new site names the organisation, but it is another address.')),
    };
  }
  if (isSlip)
    return {...correction, title: `The website of ${name} is misspelt`, detail: `“${text}” stands for ${better}.`};
  const wordy = {...base, title: `The website of ${name} cannot be read`, detail: `It says “${text}”.`};
  if (addresses.length === 1)
    return {...wordy, remedy: `Keep only ${shortUrl(better)}`, calls: use(better), ask: MORE_THAN_AN_ADDRESS};
  return {
    ...wordy,
    remedy: 'Choose one address',
    choices: addresses.slice(0, MOST_CHOICES).map(each => ({words: `Keep only ${shortUrl(each)}`, calls: use(each)})),
    ask: 'Only a person can say which address is right.',
  };
}
