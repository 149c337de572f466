import type {ConnectorInput, FoundItem} from '../../connector.ts';

/** Why a hit was dropped, in words that follow a count: "3 on another site". */
export type Dropped = {dropped: string; url: string};
export type JudgedHit = FoundItem | Dropped;

/** Rules on all of a fire's raw hits together, since hits can support or rival each other. */
export type Judge = (hits: FoundItem[], input: ConnectorInput) => JudgedHit[];

export const drop = ({url}: FoundItem, why: string): Dropped => ({dropped: why, url});
export const isKept = (verdict: JudgedHit): verdict is FoundItem => !('dropped' in verdict);

export function scored(item: FoundItem, score: number, reasons: (string | false)[]): FoundItem {
  const confidence = Math.max(1, Math.min(95, Math.round(score)));
  return {...item, confidence, reasons: reasons.flatMap(reason => reason || [])};
}

const CLOSE = 15;
const MOST_WHEN_RIVALLED = 65;

/** Only one candidate can be right, so none is sure while another, with a different `key`, is about as good. */
export function lowerRivals(verdicts: JudgedHit[], key: (url: string) => string | null): JudgedHit[] {
  const kept = verdicts.filter(isKept);
  return verdicts.map(item => {
    if (!isKept(item)) return item;
    const score = item.confidence ?? 0;
    const rivalled = kept.some(other => key(other.url) !== key(item.url) && (other.confidence ?? 0) > score - CLOSE);
    if (!rivalled) return item;
    return scored(item, (score * MOST_WHEN_RIVALLED) / 95, [...(item.reasons ?? []), 'another suggestion also fits']);
  });
}
