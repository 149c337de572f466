import {useQuery} from '@rocicorp/zero/react';
import {useLocation} from 'wouter';
import {queries} from '../../../zero-schema/queries.ts';
import type {Check} from '../../../zero-schema/review/updates/update.ts';
import {countNew} from '../../../zero-schema/review/updates/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

/** Changes whenever the updates on screen have been decided on, or their period has moved. The counts follow it. */
export const decisionsShown = new Store('');

export const useLatestCheck = (): Check | undefined =>
  useQuery(queries.updates.latestCheck({sheetId: useSheet().sheet.id}))[0];

/** Changes when a check starts or ends. */
export const checkStamp = (check: Check | undefined): string => (check ? `${check.id} ${check.status}` : '');

export function useNewCount(): number {
  const {sheet} = useSheet();
  const [path] = useLocation();
  const version = [checkStamp(useLatestCheck()), useStore(decisionsShown), path];
  return useRead(countNew, {sheetId: sheet.id}, version).result ?? 0;
}
