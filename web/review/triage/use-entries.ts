import {useQuery} from '@rocicorp/zero/react';
import {useMemo} from 'react';
import {websiteUrl} from '../../../zero-schema/enrich/fires/templates.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {type Entry, entriesOf, isPending} from '../../../zero-schema/review/triage/items.ts';
import {isStaleValue} from '../../../zero-schema/sheets/targets/stale.ts';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
/** A record's findings in one pack, as they stand. */
export function useEntries({row, pack, state}: PackRow): {entries: Entry[]; loading: boolean} {
  const isFired = state.runId !== null;
  const [findings, result] = useQuery(
    isFired ? queries.triage.findings({recordId: row.id, packKey: pack.key}) : undefined,
  );
  return {
    entries: useMemo(() => entriesOf(findings ?? []), [findings]),
    loading: isFired && result.type !== 'complete',
  };
}

/** True for a finding that was taken from a website since corrected. */
export const isFromOldWebsite = ({finding}: Entry, {subject}: PackRow): boolean =>
  isStaleValue(finding.website, websiteUrl(subject));

export const isStaleAccept = (entry: Entry, at: PackRow): boolean =>
  entry.finding.state === 'canonical' && isFromOldWebsite(entry, at);

export const needsDecision = (entry: Entry, at: PackRow): boolean => isPending(entry) || isStaleAccept(entry, at);
