import type {SourceVerdict} from '../../../zero-schema/sources/model.ts';
import {navigationReason} from '../article-url.ts';
import type {Judgement} from './verdict.ts';

const YEAR_MS = 31_557_600_000;
const RECENCY = {points: 20, years: 10};

/** What the verdict leaves in doubt. */
const AMBIGUITY: Record<SourceVerdict, number> = {
  'verified-accessible': 0,
  'verified-gated': 15,
  thin: 30,
  'title-swapped': 20,
  unchecked: 35,
  dead: 100,
};

/** From 0 to 100: the address's shape, plus a matching title, plus recency, minus ambiguity. It orders; it gates nothing. */
export function sourceConfidence(url: string, claimedTitle: string, judgement: Judgement, now: number): number {
  const {verdict, title, publishedAt} = judgement;
  if (verdict === 'dead') return 0;
  const shape = navigationReason(url) ? 30 : 50;
  const name = verdict === 'title-swapped' || !title ? 0 : claimedTitle ? 30 : 20;
  const age = publishedAt ? Math.max(0, now - Date.parse(publishedAt)) / YEAR_MS : RECENCY.years;
  const recency = RECENCY.points * Math.max(0, 1 - age / RECENCY.years);
  return Math.max(0, Math.round(shape + name + recency - AMBIGUITY[verdict]));
}
