import type {Candidate} from '../../../zero-schema/enrich/registers/register.ts';
import {searchRegister} from '../../../zero-schema/enrich/registers/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useSettled} from '../packs/use-settled.ts';

/** `isCurrent` is false while the candidates are still those of what was typed before. */
export type Search = {candidates: Candidate[]; problem: string | null; isCurrent: boolean};

export function useSearch(registerId: string, typed: string, recordId?: string): Search {
  const query = useSettled(typed.trim());
  const {result, problem, loading} = useRead(searchRegister, query ? {registerId, query, recordId} : null);
  return {candidates: (query && result?.candidates) || [], problem, isCurrent: !loading && query === typed.trim()};
}
