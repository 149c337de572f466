import type {Json} from '../../core/json.ts';

export type RollupItem = {
  id: string;
  url: string;
  title: string;
  snippet: string;
  source: string | null;
  published_date: string | null;
  age_days: number | null;
  content_type: string | null;
  confidence: number;
  confidence_reasoning: string;
  relevance: number | null;
  relevance_reasoning: string;
  connector_id: string;
  fire_id: string;
  copies: string[];
  previous_decision: string | null;
  details: Json;
  triage_state: 'pending' | 'accepted_canonical' | 'accepted_context' | 'discarded';
  triaged_by?: string;
  triaged_at?: string;
  triage_note?: string;
  context_bucket?: string;
  discard_reason?: string;
};

/** One reading of a run. The index lists hold positions in `items`. */
export type Rollup = {
  summary: string | null;
  themes: string[];
  summary_confidence: number | null;
  summary_relevance: number | null;
  items: RollupItem[];
  by_content_type: Record<string, number[]>;
  most_recent: number[];
  most_relevant: number[];
  meta: {
    relevance_context: string | null;
    total_found: number;
    dropped_duplicates: number;
    activity_volume: 'sparse' | 'moderate' | 'high';
    by_provider: Record<string, number>;
    by_pack: Record<string, number>;
    generated_at: string | null;
    model_id: string | null;
  };
};

export type RunLayers = {
  run_id: string;
  raw_output: Rollup;
  curated_output: Rollup;
  finalized_output?: Rollup;
  finalized_at?: string;
  finalized_by?: string;
};

/** `current` is null until the category has been fired. History is newest first. */
export type StoryCategoryState = {current: RunLayers | null; history: RunLayers[]};
