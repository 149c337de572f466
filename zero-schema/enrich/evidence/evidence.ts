import type {Item} from '../../schema.ts';
import type {Evidence} from '../../sheets/records/cell.ts';

export const evidenceOf = ({url, value, quote, title, snapshotId, createdAt}: Item): Evidence | undefined =>
  url ? {url, quote: quote ?? (value ? '' : title), snapshotId, at: createdAt} : undefined;
