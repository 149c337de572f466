import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {
  aboutWords,
  type Batch,
  bestRule,
  countWords,
  endedRows,
  msLeft,
} from '../../../zero-schema/enrich/batches/batch.ts';
import {acceptBest, previewBest, startBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import type {Services} from '../../core/services.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {awaitBatch} from '../../enrich/batches/await-batch.ts';
import {rowWords} from '../../enrich/batches/controls.ts';
import {awaitAccepted} from '../../review/triage/accept-best.ts';

export type EnrichJob = {services: Services; actor: Actor; sheetId: string; packKeys: string[]; signal: AbortSignal};

const PROGRESS_EVERY_MS = 2000;

function progressPrinter(): (batch: Batch) => void {
  let shown = {at: 0, ended: -1};
  return batch => {
    const [at, ended] = [Date.now(), endedRows(batch)];
    if (batch.status !== 'running' || ended === shown.ended || at - shown.at < PROGRESS_EVERY_MS) return;
    shown = {at, ended};
    console.error(`${countWords(batch)}. ${rowWords(batch.total - ended)} to go, ${aboutWords(msLeft(batch, at))}.`);
  };
}

function report(batch: Batch): void {
  const {status, pause, capped, spent} = batch;
  console.error(`${countWords(batch)}. Credits spent: ${spent}.`);
  if (capped > 0) console.error(`The budget or the monthly cap kept ${rowWords(capped)} from a paid connector.`);
  if (status === 'done') return;
  console.error(`The batch was ${status} with ${rowWords(batch.total - endedRows(batch))} not fired.`);
  if (pause && pause.kind !== 'asked') console.error(`${pause.reason}\n${pause.advice ?? ''}`.trim());
  if (pause) console.error('What it has so far is exported. Open the sheet to read the receipt and resume.');
}

/** Fires one batch on every row that needs it, and waits until it ends or pauses. False if it stopped early. */
export async function fireAll(
  {services, actor, sheetId, packKeys, signal}: EnrichJob,
  budget: number,
): Promise<boolean> {
  const {batchId} = await callVerb(services, actor, startBatch, {sheetId, packKeys, cap: budget});
  const batch = await awaitBatch(services, batchId, {signal, onProgress: progressPrinter()});
  report(batch);
  // Without a budget, paid connectors were never part of the job.
  return batch.status === 'done' && (budget === 0 || batch.capped === 0);
}

export async function acceptAbove(
  {services, actor, sheetId, packKeys, signal}: EnrichJob,
  least: number,
): Promise<void> {
  const args = {sheetId, packKeys, least};
  const {count} = await callVerb(services, actor, previewBest, args);
  const event = count > 0 ? await callVerb(services, actor, acceptBest, args) : undefined;
  const accepted = event ? await awaitAccepted(services.sql, event.eventId, signal) : 0;
  console.error(`Accepted ${accepted}: ${bestRule(least)}.`);
}
