import {useQuery} from '@rocicorp/zero/react';
import {useState} from 'react';
import {useSearchParams} from 'wouter';
import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import type {Flag} from '../../../zero-schema/enrich/prompts/tables.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {queryWith} from '../../sheets/records/view-state.ts';
import type {ShownResponse} from './response.ts';

const PAGE = 100;
const MOST_REFIRES = 300;

export type Responses = {
  list: readonly ShownResponse[];
  /** My latest fire of the prompt or, if I have none, anybody's. */
  fire: Batch | undefined;
  hasRefires: boolean;
  loading: boolean;
  /** Set when there may be more than the list holds. */
  showMore?: () => void;
  /** Call before firing again, so that the new fire joins the review and does not take its place. */
  holdScope(): void;
};

export function useResponses(packKey: string, showAll: boolean, flag: Flag | null): Responses {
  const aim = {sheetId: useSheet().sheet.id, packKey};
  const [params, setParams] = useSearchParams();
  const [mine, mineResult] = useQuery(queries.prompts.lastFire({...aim, mine: true}));
  const [anybodys] = useQuery(queries.prompts.lastFire({...aim, mine: false}));
  const fire = mine ?? (mineResult.type === 'complete' ? anybodys : undefined);
  const held = params.get('fires')?.match(/[\w.:-]+/g) ?? [];
  const scope = [...new Set([...held.slice(0, MOST_REFIRES), ...(fire ? [fire.id] : [])])];
  const [limit, setLimit] = useState(PAGE);
  const [found, result] = useQuery(queries.prompts.responses({...aim, batchIds: showAll ? null : scope, flag, limit}));
  // A re-fire's response takes the place of the one that it was asked to better.
  const newest = [...Map.groupBy(found, ({recordId}) => recordId).values()].flatMap(group => group.slice(0, 1));
  return {
    list: showAll ? found : newest,
    fire,
    hasRefires: scope.length > 1,
    loading: result.type !== 'complete' || mineResult.type !== 'complete',
    showMore: found.length === limit ? () => setLimit(limit + PAGE) : undefined,
    holdScope: () => setParams(queryWith({fires: scope.join(' ')}), {replace: true}),
  };
}
