import type {
  Rollup,
  RollupItem,
  RunLayers,
  StoryCategoryState,
} from '../../../zero-schema/review/entity-pulse/category-state.ts';
import {type Summary, summaryOf} from '../../../zero-schema/review/triage/items.ts';
import {inOrder, type Order} from '../../../zero-schema/review/triage/views.ts';
import {type Finding, type Item, type Run, zql} from '../../../zero-schema/schema.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {originals, type RunItem, runItems} from '../triage/run-items.ts';

const STATES = {
  pending: 'pending',
  canonical: 'accepted_canonical',
  context: 'accepted_context',
  discarded: 'discarded',
} as const;
const INDEXED = 20;
const DAY_MS = 86_400_000;

const iso = (time: number): string => new Date(time).toISOString();

function triageFields(finding: Finding | undefined): Pick<RollupItem, 'triage_state'> & Partial<RollupItem> {
  if (!finding) return {triage_state: 'pending'};
  return {
    triage_state: STATES[finding.state],
    triaged_by: finding.decidedBy ?? undefined,
    triaged_at: finding.decidedAt ? iso(finding.decidedAt) : undefined,
    triage_note: finding.note ?? undefined,
    context_bucket: finding.bucket ?? undefined,
    discard_reason: finding.reason ?? undefined,
  };
}

function rollupItem(item: RunItem, copies: readonly Item[], layer: Summary['layer']): RollupItem {
  const {publishedAt} = item;
  return {
    id: item.id,
    url: item.url,
    title: item.title,
    snippet: item.excerpt,
    source: item.publisher,
    published_date: publishedAt === null ? null : iso(publishedAt),
    age_days: publishedAt === null ? null : Math.max(0, Math.floor((item.createdAt - publishedAt) / DAY_MS)),
    content_type: item.contentType,
    confidence: item.confidence,
    confidence_reasoning: item.reasons.join('; '),
    relevance: item.relevance,
    relevance_reasoning: item.relevanceReasons.join('; '),
    connector_id: item.connector,
    fire_id: item.fireId,
    copies: copies.filter(copy => copy.findingId === item.findingId).map(copy => copy.url),
    previous_decision: item.earlier && STATES[item.earlier],
    details: item.details,
    ...triageFields(layer === 'curated' ? item.finding : undefined),
  };
}

const mean = (scores: number[]): number | null =>
  scores.length ? Math.round(scores.reduce((sum, score) => sum + score, 0) / scores.length) : null;

function rollup(all: readonly RunItem[], summary: Summary | undefined, layer: Summary['layer']): Rollup {
  const items = inOrder(originals(all), 'best');
  const copies = all.filter(item => !items.includes(item));
  const indexes = (some: readonly RunItem[]): number[] => some.map(item => items.indexOf(item));
  const top = (order: Order): number[] => indexes(inOrder(items, order).slice(0, INDEXED));
  const by = <Value>(key: (item: RunItem) => string, value: (group: RunItem[]) => Value): Record<string, Value> =>
    Object.fromEntries([...Map.groupBy(items, key)].map(([name, group]) => [name, value(group)]));
  return {
    summary: summary?.text ?? null,
    themes: summary?.themes ?? [],
    summary_confidence: mean(items.map(item => item.confidence)),
    summary_relevance: mean(items.flatMap(item => item.relevance ?? [])),
    items: items.map(item => rollupItem(item, copies, layer)),
    by_content_type: by(item => item.contentType ?? 'other', indexes),
    most_recent: top('most_recent'),
    most_relevant: top('most_relevant'),
    meta: {
      relevance_context: summary?.brief ?? null,
      total_found: all.length,
      dropped_duplicates: copies.length,
      activity_volume: items.length < 5 ? 'sparse' : items.length < 25 ? 'moderate' : 'high',
      by_provider: by(
        item => item.connector,
        group => group.length,
      ),
      by_pack: by(
        item => item.stepId,
        group => group.length,
      ),
      generated_at: summary ? iso(summary.createdAt) : null,
      model_id: summary ? (summary.modelId ?? 'extractive') : null,
    },
  };
}

function layersOf(run: Run & {summaries: readonly Summary[]}, items: readonly RunItem[]): RunLayers {
  const read = (layer: Summary['layer'], summary = summaryOf(run.summaries, layer)): Rollup =>
    rollup(items, summary, layer);
  const curated = read('curated', summaryOf(run.summaries, 'curated') ?? summaryOf(run.summaries, 'raw'));
  const layers = {run_id: run.id, raw_output: read('raw'), curated_output: curated};
  if (run.finalizedAt === null) return layers;
  const signed = {finalized_at: iso(run.finalizedAt), finalized_by: run.finalizedBy ?? undefined};
  return {...layers, finalized_output: read('curated'), ...signed};
}

export async function categoryState(
  scope: ServerScope,
  recordId: string,
  packKey: string,
): Promise<StoryCategoryState> {
  await getRecord(scope, recordId);
  await getPack(scope, packKey);
  const ofRecord = zql.runs.where('recordId', recordId).where('packKey', packKey);
  const runs = await scope.tx.run(ofRecord.orderBy('number', 'desc').related('summaries'));
  const layers: RunLayers[] = [];
  for (const run of runs) layers.push(layersOf(run, (await runItems(scope, run)).raw));
  const [current = null, ...history] = layers;
  return {current, history};
}
