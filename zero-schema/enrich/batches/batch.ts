import type {Via} from '../../core/verbs/actor.ts';
import {counted, figure} from '../../core/words.ts';
import type {RowOf} from '../../schema.ts';
import type {Pause} from './progress.ts';

export type Batch = RowOf<'batches'>;

/** How many rows a batch tries before it lets the rest go. */
export const PROBE_ROWS = 8;

export const pausedItself = (pause: Pause | null): boolean => pause?.kind === 'alike' || pause?.kind === 'empty';

/** Whoever runs the command line or approves a workflow step has already decided to fire on every row. */
export const passesGate = (via: Via): boolean => via === 'cli' || via === 'workflow';

export const gateWords = (bundleName: string): string =>
  `Fire ${bundleName} on one row and accept a result first. That shows it works on this sheet, and unlocks firing on many.`;

type Counts = Pick<Batch, 'found' | 'nothing' | 'errors' | 'skipped'>;

export const firedRows = ({found, nothing, errors}: Omit<Counts, 'skipped'>): number => found + nothing + errors;

export const endedRows = (counts: Counts): number => firedRows(counts) + counts.skipped;

/** From the pace since the batch last resumed, or from its estimate until there is one. */
export function msLeft(batch: Batch, now: number): number {
  const left = batch.total - endedRows(batch);
  const ended = endedRows(batch) - batch.endedAtResume;
  if (ended < PROBE_ROWS * 2) return (batch.estimatedMs * left) / Math.max(1, batch.total);
  return (Math.max(0, now - batch.resumedAt) / ended) * left;
}

export function aboutWords(ms: number): string {
  const seconds = Math.max(5, Math.round(ms / 5000) * 5);
  if (seconds < 90) return `about ${seconds} seconds`;
  return seconds < 5400 ? `about ${Math.round(seconds / 60)} minutes` : `about ${Math.round(seconds / 3600)} hours`;
}

export function countWords(counts: Counts): string {
  const [fired, found, nothing] = [firedRows(counts), counts.found, counts.nothing].map(figure);
  return `${fired} fired: ${found} found, ${nothing} nothing, ${counted(counts.errors, 'error')}`;
}

export const planWords = (rows: number, credits: number): string =>
  `${counted(rows, 'row')}, for at most ${counted(credits, 'credit')}`;

export const bestRule = (least: number): string => `the best suggestion with confidence of at least ${least}`;
