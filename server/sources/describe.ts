import type {JsonObject} from '../../zero-schema/core/json.ts';
import type {SectionRank} from '../../zero-schema/sources/ranking.ts';
import {fieldText, type Source} from '../../zero-schema/sources/source.ts';

export const isoTime = (ms: number): string => new Date(ms).toISOString();

/** A source with every field, as the API gives it. */
export function describeSource(source: Source, ranks: SectionRank[] = []): JsonObject {
  const {record, gate, ruling, fetched} = source;
  const fetchedAt = fetched?.at ?? ruling?.at;
  return {
    recordId: source.id,
    source_id: gate.lineage,
    cite: source.citeId,
    url: source.url,
    normalized_url: source.key,
    title: fieldText(record, 'title'),
    claimed_title: fieldText(record, 'claimed'),
    publisher: fieldText(record, 'publisher'),
    origin: gate.origin,
    verdict: source.verdict,
    reason: source.reason,
    stale: source.stale,
    checking: gate.checking,
    confidence: ruling?.confidence ?? null,
    sections: source.sections,
    ranks,
    status: source.status,
    sensitivity: source.sensitivity,
    provenance: {
      found_by: gate.ways,
      fetched_at: fetchedAt ? isoTime(fetchedAt) : null,
      published_at: fieldText(record, 'published') || null,
    },
    excerpt: ruling?.excerpt ?? '',
    content_pulled: fetched !== null && fetched.problem === null,
    note: fieldText(record, 'note'),
    rejection_note: source.status === 'rejected' ? source.decision?.note : null,
    flag: gate.flag,
  };
}
