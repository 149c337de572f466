import type {ConnectorId} from '../../catalogue.ts';

/** A page that was read, and when. */
export type ResearchSource = {url: string; title: string; readAt: number; publishedAt: string | null};

/** Something that Winnow measured, or words that stand unbroken in a source. */
export type Fact = {text: string} | {quote: string; url: string};

export type Search = {connector: ConnectorId; query: string; hits: {url: string; title: string}[]; problem?: string};

/** One way of asking, tried on a few rows. It adds no suggestion and writes no cell. */
export type TrialRun = {
  /** The same for the same way of asking. */
  key: string;
  packKey: string;
  connector: ConnectorId;
  params: Record<string, string>;
  label: string;
  rows: {recordId: string; name: string; answer: string; isHit: boolean}[];
  credits: number;
  at: number;
  isWhole: boolean;
  /** Why it stopped short. */
  problem?: string;
};

/** What a proposal rests on. */
export type Grounds = {question: string; sources: ResearchSource[]; facts: Fact[]; hypotheses: string[]};

export const hitsOf = ({rows}: Pick<TrialRun, 'rows'>): number => rows.filter(({isHit}) => isHit).length;
