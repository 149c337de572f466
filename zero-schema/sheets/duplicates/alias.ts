import type {ConnectorId} from '../../catalogue.ts';
import type {TriageState} from '../targets/cell-status.ts';

type Authored = {id: string; userId: string | null; at: number};

/** A record that was merged into another, with everything that it had. */
export type Alias = {
  id: string;
  cells: Record<string, string>;
  items: {id: string; packKey: string; fireId: string; url: string; title: string; state: TriageState}[];
  /** Newest first. */
  fires: (Authored & {connector: ConnectorId; packKey: string})[];
  comments: (Authored & {text: string})[];
  /** Newest first. `cells` are the texts that the event replaced. */
  history: (Authored & {summary: string; cells: {columnId: string; before: string; after: string}[]})[];
};
