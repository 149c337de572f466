import {countWords} from '../../zero-schema/batches/batch.ts';
import {obstacleTo, stepCredits} from '../../zero-schema/fires/chain.ts';
import {subjectOf} from '../../zero-schema/fires/templates.ts';
import {parseWebsite} from '../../zero-schema/links/website.ts';
import {bindPack} from '../../zero-schema/packs/binding.ts';
import {bundleKeyOf, type Pack} from '../../zero-schema/packs/pack.ts';
import {type SheetRecord, zql} from '../../zero-schema/schema.ts';
import {cellLines, cellText, hasNoData} from '../../zero-schema/sheets/cell.ts';
import {recordName} from '../../zero-schema/sheets/lookups.ts';
import {DAY, type PlanStep} from '../../zero-schema/workflow/workflow.ts';
import {awaitBatch} from '../batches/await-batch.ts';
import {timestamp} from '../database/sql.ts';
import {matchingRows} from '../filters/scan-records.ts';
import {findDrift} from './drift.ts';
import {budgetLeft} from './guard.ts';
import {type Finding, settle} from './issues.ts';
import {counted, isAvoided, type Look, targetOf} from './look.ts';
import {act, awaitBatches, type Conclusion, fireAndWait, look, type Turn, within} from './turn.ts';

const MOST_RECHECKS = 200;

type Cell = {pack: Pack; record: SheetRecord; columnId: string};

async function fill(
  turn: Turn,
  {workflow}: Look,
  {id, bundleKey, filter}: PlanStep,
  packs: Pack[],
): Promise<Conclusion> {
  const {services, signal} = turn;
  const stepIds = [
    ...new Set(
      packs.flatMap(pack => pack.steps.filter(step => step.inChain && !isAvoided(workflow, step)).map(step => step.id)),
    ),
  ];
  if (stepIds.length === 0) return {note: 'no connector is allowed.'};
  const args = {sheetId: workflow.id, bundleKey, filter, stepIds, cap: await budgetLeft(services.sql, workflow)};
  const {batchId} = (await act(turn, id, {verb: 'batch.start', args})) as {batchId: string};
  const batch = await awaitBatch(services, batchId, {signal});
  await awaitBatches(turn);
  return {note: `${countWords(batch)}. ${batch.pause?.reason ?? ''}`.trim(), failed: batch.status !== 'done'};
}

/** Only "gone" condemns a link. Any other trouble may pass, so it says nothing. */
async function recheckLinks(
  {services, signal}: Turn,
  {sheet}: Look,
  {pack, record, columnId}: Cell,
): Promise<Finding | 'sound' | 'unknown'> {
  const lines = cellLines(cellText(record, columnId));
  const gone: string[] = [];
  let answered = 0;
  for (const line of lines) {
    const link = parseWebsite(line);
    if (link.kind !== 'address' || (sheet.isSample && !link.host.endsWith('.example'))) continue;
    const reply = await services.http.send({method: 'GET', url: link.url, purpose: 'recheck', crawl: true}, {signal});
    if (reply.ok && [404, 410].includes(reply.status)) gone.push(line);
    if (reply.ok && reply.status < 400) answered++;
  }
  if (gone.length === 0) return answered > 0 ? 'sound' : 'unknown';
  return {
    key: `gone ${record.id} ${gone}`,
    title: `The ${pack.noun} of ${recordName(sheet, record)} is gone`,
    detail: `No page is left at ${gone.join(', ')}.`,
    remedy: 'Remove the link',
    ask: 'A person accepted or gave this value.',
    calls: [
      {
        verb: 'cell.set',
        args: {recordId: record.id, columnId, text: lines.filter(line => !gone.includes(line)).join('\n')},
      },
    ],
  };
}

async function recheckNoData(
  turn: Turn,
  {sheet, columns, setup, workflow}: Look,
  {pack, record}: Cell,
): Promise<Finding | 'sound'> {
  const subject = subjectOf(record, bindPack(pack, sheet, columns), columns);
  const aim = {recordId: record.id, packKey: pack.key};
  for (const step of pack.steps) {
    if (!step.inChain || stepCredits(step) > 0 || isAvoided(workflow, step) || obstacleTo(pack, step, subject, setup))
      continue;
    const fireId = await fireAndWait(turn, {...aim, stepId: step.id});
    const item = await turn.services.db.run(zql.items.where('fireId', fireId).orderBy('confidence', 'desc').one());
    if (!item) continue;
    return {
      key: `no data ${record.id} ${item.urlKey}`,
      title: `${recordName(sheet, record)} may have a ${pack.noun} now`,
      detail: `It was marked as having none, and a recheck found ${item.url}.`,
      evidence: {recordIds: [], fireIds: [fireId]},
      remedy: 'Take the mark away',
      ask: 'A person made the mark.',
      calls: [{verb: 'record.mark_no_data', args: {...aim, marked: false}}],
    };
  }
  return 'sound';
}

async function recheck(turn: Turn, seen: Look, step: PlanStep, packs: Pack[]): Promise<Conclusion> {
  const {
    services: {sql},
    now,
  } = turn;
  const rows = await matchingRows(sql, seen, step.filter);
  const ofLinks = step.mode === 'recheck-links';
  let [checked, changed] = [0, 0];
  for (const pack of packs) {
    const columnId = targetOf(seen, pack) ?? '';
    const earlier = await sql<
      {id: string; at: Date}[]
    >`select record_id as id, checked_at as at from workflow_rechecks where column_id = ${columnId}`;
    const checkedAt = new Map(earlier.map(({id, at}) => [id, +at]));
    const lastSeen = ({id, sources}: SheetRecord): number =>
      Math.max(checkedAt.get(id) ?? 0, sources[columnId]?.at ?? 0);
    const due = rows
      .map(({record}) => record)
      .filter(
        record =>
          (ofLinks ? cellText(record, columnId) !== '' : hasNoData(record, columnId)) &&
          lastSeen(record) < now - step.olderThanDays * DAY,
      )
      .sort((a, b) => lastSeen(a) - lastSeen(b));
    for (const record of due.slice(0, MOST_RECHECKS)) {
      const result = await (ofLinks ? recheckLinks : recheckNoData)(turn, seen, {pack, record, columnId});
      if (result === 'unknown') continue;
      checked++;
      if (result !== 'sound') {
        changed++;
        await settle(turn, {
          ...result,
          evidence: {bundleKey: step.bundleKey, recordIds: [record.id], fireIds: result.evidence?.fireIds ?? []},
        });
      }
      await within(
        turn,
        async work =>
          void (await work.sql`
        insert into workflow_rechecks values (${record.id}, ${columnId}, ${timestamp(work.sql, now)}, ${result === 'sound'})
        on conflict (record_id, column_id) do update set checked_at = excluded.checked_at, is_sound = excluded.is_sound`),
      );
    }
  }
  return {note: `${counted(checked, 'row')} rechecked, ${changed} changed.`};
}

export async function runSteps(turn: Turn): Promise<Conclusion> {
  const seen = await look(turn);
  const drift = await within(turn, work => findDrift(work, seen));
  const results: Conclusion[] = [];
  for (const [index, step] of seen.workflow.steps.entries()) {
    if (!step.enabled) continue;
    const packs = seen.planned.filter(pack => bundleKeyOf(pack) === step.bundleKey);
    const blocker = drift.find(({blocks}) => blocks?.includes(step.id));
    const result = blocker
      ? {note: `not run. ${blocker.title}.`, failed: true}
      : await (step.mode === 'fill' ? fill : recheck)(turn, seen, step, packs);
    results.push({...result, note: `Step ${index + 1}: ${result.note}`});
  }
  return {
    note: results.map(({note}) => note).join(' ') || 'The plan has no steps.',
    failed: results.some(({failed}) => failed),
  };
}
