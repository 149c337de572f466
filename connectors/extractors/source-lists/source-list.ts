export type SourceOrigin = 'perplexity' | 'ai-take' | 'analyst-added';

/** One place where a list names a source. */
export type ListOrigin = {
  kind: 'listed' | 'inline';
  /** The citation's label without its brackets, such as "3", "2_7" or "web:1". */
  marker: string | null;
  /** Counted from 1. In a JSON reply, a line of the answer; its listed sources have none. */
  line: number | null;
};

export type ListedSource = {
  /** As first written, tracking parameters and all. */
  url: string;
  /** The title that the list claims. */
  title: string | null;
  origin: SourceOrigin;
  ways: ListOrigin[];
};

export type SourceList = {
  format: 'perplexity-json' | 'perplexity-markdown' | 'markdown' | 'json' | 'csv' | 'urls';
  sources: ListedSource[];
  warnings: string[];
  /** The prose around the citations, without the list. */
  exhibit: string | null;
  question: string | null;
};

/** An address at one place in the text, before duplicates are folded. */
export type Mention = ListOrigin & {url: string; title: string | null};

/** What one format's reader found. */
export type ParsedList = Omit<SourceList, 'sources'> & {
  mentions: Mention[];
  /** True when the text has a list of sources of its own, so that a link found only in the prose stands apart. */
  hasSourceList: boolean;
};

/** The text cannot be read as a list of sources. The message says why. */
export class SourceListError extends Error {}
