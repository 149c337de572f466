import type {RowOf} from '../../schema.ts';

export type Workflow = RowOf<'workflows'>;

export type Pass = RowOf<'pulsePasses'>;

export type Review = RowOf<'pulseReviews'>;

export type Issue = RowOf<'pulseIssues'>;

export type Decision = RowOf<'pulseDecisions'>;

export type Research = RowOf<'pulseResearch'>;
