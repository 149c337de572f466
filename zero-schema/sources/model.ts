import type {FailureCause} from '../sheets/targets/outcome.ts';

export const VERDICTS = [
  'verified-accessible',
  'verified-gated',
  'thin',
  'title-swapped',
  'unchecked',
  'dead',
] as const;
export type SourceVerdict = (typeof VERDICTS)[number];

export const SOURCE_STATUSES = ['promoted', 'candidate', 'archived', 'rejected'] as const;
export type SourceStatus = (typeof SOURCE_STATUSES)[number];

export const SENSITIVITIES = ['internal_only', 'citable_externally'] as const;
export type Sensitivity = (typeof SENSITIVITIES)[number];

export const AUDIENCES = ['internal', 'external'] as const;
export type Audience = (typeof AUDIENCES)[number];

export const READERS = ['built-in', 'jina'] as const;
export type ReaderName = (typeof READERS)[number];

export const PROVIDERS = ['searxng', 'serpapi', 'tavily', 'brave', 'valyu', 'wayback'] as const;
export type Provider = (typeof PROVIDERS)[number];

export const EXTRACT_KINDS = ['quote', 'claim', 'stat', 'reference'] as const;
export type ExtractKind = (typeof EXTRACT_KINDS)[number];

export const MAX_SOURCES = 2000;
export const EXCERPT_LENGTH = 200;

/** The key of a pool's fires and receipts. No pack has it. */
export const GATE_PACK_KEY = 'source-gate';

/** One way in which a source was found. */
export type Discovery = {searchId: string | null; tool: string; query: string; detail: string};

/** What the checks made of one address. Like all that follows, it lapses when the source's address changes. */
export type Ruling = {
  url: string;
  verdict: SourceVerdict;
  reason: string;
  /** Why the latest check proved nothing. An earlier verdict then stands. */
  cause: FailureCause | null;
  confidence: number;
  description: string;
  excerpt: string;
  isPdf: boolean;
  at: number;
};

type Signed = {url: string; note: string; by: string | null; at: number};
export type Override = Signed & {verdict: SourceVerdict};
export type SourceDecision = Signed & {status: Exclude<SourceStatus, 'candidate'>};

/** The second tier of fetching. */
export type Fetched = {
  url: string;
  reader: ReaderName;
  at: number;
  words: number;
  isPdf: boolean;
  problem: string | null;
};

export type SearchResult = {
  url: string;
  title: string;
  snippet: string;
  engines: string[];
  /** Set when the address had been rejected, in any pool of the workspace. */
  flag: string | null;
};

export type Extract = {id: string; kind: ExtractKind; text: string; attributes: Record<string, string>};

export type DraftProblemKind =
  | 'outside'
  | 'rejected'
  | 'dead'
  | 'internal'
  | 'unknown'
  | 'misquoted'
  | 'quote-unchecked'
  | 'quote-uncited'
  | 'quote-altered'
  | 'quote-distorted'
  | 'figure-uncited';

/** One thing wrong with a draft. `text` is the citation or quotation, and lines count from 1. */
export type DraftProblem = {kind: DraftProblemKind; line: number; text: string; message: string};

/** A harmless omission is shown, but is nothing to mend. */
export const countProblems = (findings: readonly DraftProblem[]): number =>
  findings.filter(({kind}) => kind !== 'quote-altered').length;
