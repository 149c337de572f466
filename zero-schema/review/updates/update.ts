import type {RowOf} from '../../schema.ts';
import type {TriageState} from '../../sheets/targets/cell-status.ts';
import type {UpdateLabel} from './labels.ts';
import type {Passage} from './passages.ts';

export type Check = RowOf<'checks'>;
export type CheckPlan = RowOf<'checkPlans'>;

export const UPDATE_KINDS = ['story', 'page-change', 'fact-change'] as const;
export type UpdateKind = (typeof UPDATE_KINDS)[number];

/** `before` is what the cell said. `after` is null when the evidence has gone and nothing stands in its place. */
export type FactChange = {columnId: string; column: string; before: string; after: string | null};

/** A story, a changed page or a changed fact. Its id is its finding's, which the `item.*` verbs take. */
export type Update = {
  id: string;
  recordId: string;
  kind: UpdateKind;
  label: UpdateLabel;
  title: string;
  url: string;
  excerpt: string;
  publisher: string | null;
  /** The organisation published it itself, on its site or a wire. */
  isOwn: boolean;
  /** At how many other addresses the same story was found. */
  copies: number;
  publishedAt: number | null;
  /** Only the month of `publishedAt` is known. */
  isMonthOnly: boolean;
  /** When an open call closes. */
  closesAt: number | null;
  firstSeenAt: number;
  state: TriageState;
  decidedBy: string | null;
  decidedAt: number | null;
  /** The rule that decided, if no person read it. */
  rule: string | null;
  deferredAt: number | null;
  note: string | null;
  /** A changed page's sentences. `piecesOf` gives one word by word. */
  passages: Passage[];
  fact: FactChange | null;
};

/** Something that a check could not read. */
export type Problem = {url: string | null; reason: string};

export const checkedRecords = ({withNews, nothingNew, unchecked}: Check): number => withNews + nothingNew + unchecked;
