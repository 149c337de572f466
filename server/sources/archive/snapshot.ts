import type {TypedField} from '../../../zero-schema/sources/fields.ts';
import type {
  Discovery,
  Fetched,
  Override,
  ReaderName,
  Ruling,
  SourceDecision,
} from '../../../zero-schema/sources/model.ts';
import type {Search} from '../../../zero-schema/sources/source.ts';

export type SavedSearch = Omit<Search, 'workspaceId' | 'sheetId' | 'fireId' | 'fromId'> & {
  /** The lineage of the source from which it was launched. */
  from: string | null;
};

export type SavedSource = {
  lineage: string;
  position: number;
  fields: Record<TypedField, string>;
  /** The fields that a person typed, which no fetch may overwrite. */
  typed: TypedField[];
  /** Cells of columns that people added, by header. */
  others: [header: string, text: string][];
  origin: string;
  ways: Discovery[];
  flag: string | null;
  ruling: Ruling | null;
  override: Override | null;
  decision: SourceDecision | null;
  fetched: Fetched | null;
  ranks: [section: string, key: number][];
  body: string;
  text: string;
  pdf: Uint8Array | null;
};

/** Everything that an export holds and an import restores. */
export type Snapshot = {
  name: string;
  isSample: boolean;
  createdAt: number;
  curators: string[];
  sections: string[];
  reader: ReaderName;
  howBuilt: string;
  gaps: string;
  searches: SavedSearch[];
  sources: SavedSource[];
};

/** File contents by path, with forward slashes. */
export type Files = Map<string, Uint8Array>;

export const INDEX_FILE = 'Sources.md';
export const SEARCH_FILE = '_search.md';
export const EXHIBIT_FILE = '0-ai-take.md';
export const RESULTS_FOLDER = 'relevant_results';

export const HEADINGS = {
  howBuilt: '### Curators’ notes',
  rejected: '## Examined and rejected',
  gaps: '### Curators’ notes on gaps',
  notes: '## Notes',
  exhibit: '# The AI’s take',
  text: '# Fetched text',
};
