import {isAvoided} from '../../../zero-schema/automation/workflow/constraints.ts';
import {
  DAY,
  type PlanStep,
  type Recheck,
  type RecheckReceipt,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {obstacleTo, stepCredits} from '../../../zero-schema/enrich/fires/chain.ts';
import {subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import type {Sheet, SheetRecord} from '../../../zero-schema/schema.ts';
import {cellLines, cellText, hasNoData, isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {jsonb, type Sql, timestamp} from '../../core/database/sql.ts';
import {readPage} from '../../enrich/pages/read-page.ts';
import {type ObservedIssue, settle} from './issues.ts';
import {type Outline, openRows, targetOf} from './look.ts';
import {type Conclusion, fireAndWait, type Turn, within} from './turn.ts';

const ROWS_AT_ONCE = 8;
const RAW_KEPT = 500;
const MOST_LISTED = 50;

type Cell = {pack: Pack; record: SheetRecord; columnId: string};
/** `isSound` is null when nothing answered. */
type Checked = {isSound: boolean | null; receipt: RecheckReceipt; finding?: ObservedIssue};

/** Only "gone" condemns a link. Any other trouble may pass, so it says nothing. */
async function recheckLinks(
  {services, signal}: Turn,
  {sheet}: Outline,
  {pack, record, columnId}: Cell,
): Promise<Checked> {
  const lines = cellLines(cellText(record, columnId));
  const receipt: RecheckReceipt = {fireIds: [], exchanges: []};
  const gone: string[] = [];
  const reasons: string[] = [];
  let isAnswered = false;
  for (const line of lines) {
    const link = parseWebsite(line);
    if (link.kind !== 'address' || (sheet.isSample && !link.host.endsWith('.example'))) continue;
    const errand = {purpose: 'page', workspaceId: sheet.workspaceId, sheetId: sheet.id} as const;
    const {
      judgement,
      result: {exchanges},
    } = await readPage({services, signal}, errand, {url: link.url, purpose: 'recheck'});
    signal.throwIfAborted();
    for (const each of exchanges) receipt.exchanges.push({...each, raw: each.raw.slice(0, RAW_KEPT).toWellFormed()});
    if (judgement.verdict === 'dead') {
      gone.push(line);
      reasons.push(judgement.reason);
    } else isAnswered ||= judgement.verdict !== 'unchecked';
  }
  if (gone.length === 0) return {receipt, isSound: isAnswered || null};
  const text = lines.filter(line => !gone.includes(line)).join('\n');
  const finding = {
    key: `gone ${record.id} ${gone}`,
    title: `The ${pack.noun} of ${recordName(sheet, record)} is gone`,
    detail: `No page is left at ${gone.join(', ')}. ${reasons.join(' ')}`,
    remedy: gone.length > 1 ? 'Remove the links' : 'Remove the link',
    ask: 'Only a person removes a value.',
    calls: [{verb: 'cell.set', args: {recordId: record.id, columnId, text}}],
  };
  return {receipt, isSound: false, finding};
}

async function recheckNoData(
  turn: Turn,
  {sheet, columns, setup, workflow}: Outline,
  {pack, record}: Cell,
): Promise<Checked> {
  const subject = subjectOf(record, bindPack(pack, sheet, columns), columns);
  const aim = {recordId: record.id, packKey: pack.key};
  const checked: Checked = {isSound: null, receipt: {fireIds: [], exchanges: []}};
  for (const step of pack.steps) {
    if (!step.inChain || stepCredits(step) > 0 || isAvoided(workflow, step) || obstacleTo(pack, step, subject, setup))
      continue;
    const fireId = await fireAndWait(turn, {...aim, stepId: step.id});
    checked.receipt.fireIds.push(fireId);
    // What was there when the mark was made, or has been discarded before, is no news.
    const [answer] = await turn.services.sql<{url: string | null; urlKey: string | null}[]>`
      select i.url, i.url_key as "urlKey" from fires f
      left join (items i join findings t on t.id = i.id and t.state = 'pending') on i.fire_id = f.id
      where f.id = ${fireId} and f.status in ('found', 'not_found') order by i.confidence desc limit 1`;
    if (answer) checked.isSound = true;
    if (!answer?.url) continue;
    const finding = {
      key: `no data ${record.id} ${answer.urlKey}`,
      title: `${recordName(sheet, record)} may have a ${pack.noun} now`,
      detail: `It was marked as having none, and a recheck found ${answer.url}.`,
      remedy: 'Take the mark away',
      ask: 'A person made the mark.',
      calls: [{verb: 'record.mark_no_data', args: {...aim, marked: false}}],
    };
    return {...checked, isSound: false, finding};
  }
  return checked;
}

async function recheckCell(turn: Turn, outline: Outline, {mode, bundleKey}: PlanStep, cell: Cell): Promise<void> {
  const {record, columnId} = cell;
  const {isSound, receipt, finding} = await (mode === 'recheck-links' ? recheckLinks : recheckNoData)(
    turn,
    outline,
    cell,
  );
  const exchanges = receipt.exchanges.filter(({request}) => finding?.detail.includes(shortUrl(request.url)));
  if (finding)
    await settle(turn, {
      ...finding,
      evidence: {bundleKey, recordIds: [record.id], fireIds: receipt.fireIds.slice(-1), exchanges},
    });
  await within(turn, async ({sql}) => {
    await sql`
      insert into workflow_rechecks as old (record_id, column_id, tried_at, checked_at, is_sound, receipt)
      values (${record.id}, ${columnId}, ${timestamp(sql, turn.now)}, ${timestamp(sql, isSound === null ? null : turn.now)},
        ${isSound}, ${jsonb(sql, receipt)})
      on conflict (record_id, column_id) do update set tried_at = excluded.tried_at, receipt = excluded.receipt,
        checked_at = coalesce(excluded.checked_at, old.checked_at), is_sound = coalesce(excluded.is_sound, old.is_sound)`;
  });
}

/** Rechecks every row that is due. Each is recorded as it ends, so a resumed pass goes on where it stopped. */
export async function recheck(turn: Turn, outline: Outline, step: PlanStep, packs: Pack[]): Promise<Conclusion> {
  const {sql} = turn.services;
  const before = turn.now - step.olderThanDays * DAY;
  const holds = step.mode === 'recheck-links' ? isFilled : hasNoData;
  const tally = {tried: 0, changed: 0, unknown: 0};
  for (const pack of packs) {
    const columnId = targetOf(outline, pack) ?? '';
    for await (const page of openRows(sql, outline, step.filter)) {
      const old = page
        .map(({record}) => record)
        .filter(each => holds(each, columnId) && (each.sources[columnId]?.at ?? 0) < before);
      const ofPage = () => sql`column_id = ${columnId} and record_id = any(${old.map(({id}) => id)}::text[])`;
      const recent = await sql<{id: string}[]>`
        select record_id as id from workflow_rechecks
        where ${ofPage()} and (checked_at >= ${timestamp(sql, before)} or tried_at = ${timestamp(sql, turn.now)})`;
      const done = new Set(recent.map(({id}) => id));
      const due = old.filter(({id}) => !done.has(id)).values();
      const lanes = Array.from({length: ROWS_AT_ONCE}, async () => {
        for (const record of due) await recheckCell(turn, outline, step, {pack, record, columnId});
      });
      for (const lane of await Promise.allSettled(lanes)) if (lane.status === 'rejected') throw lane.reason;
      const tried = await sql<{isSound: boolean | null}[]>`
        select case when checked_at = tried_at then is_sound end as "isSound" from workflow_rechecks
        where ${ofPage()} and tried_at = ${timestamp(sql, turn.now)}`;
      tally.tried += tried.length;
      tally.changed += tried.filter(({isSound}) => isSound === false).length;
      tally.unknown += tried.filter(({isSound}) => isSound === null).length;
    }
  }
  return {
    note: `${counted(tally.tried, 'row')} rechecked, ${tally.changed} changed, ${tally.unknown} could not be told.`,
  };
}

export async function listRechecks(sql: Sql, sheet: Sheet, recordId?: string): Promise<Recheck[]> {
  return sql<Recheck[]>`
    select record_id as "recordId", column_id as "columnId", coalesce(r.cells->>${sheet.nameColumnId}::text, '') as name,
      (extract(epoch from tried_at) * 1000)::float8 as "triedAt", receipt,
      case when checked_at = tried_at then is_sound end as "isSound"
    from workflow_rechecks join records r on r.id = record_id
    where r.sheet_id = ${sheet.id} and r.archived_at is null ${recordId ? sql`and r.id = ${recordId}` : sql``}
    order by tried_at desc nulls last, r.position limit ${MOST_LISTED}`;
}
