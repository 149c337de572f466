import {useQuery} from '@rocicorp/zero/react';
import {useEffect, useRef, useState} from 'react';
import type {Pass, Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {readWorkflow} from '../../../zero-schema/automation/workflow/verbs.ts';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {ShownIssue} from './issue-list.tsx';

const LEAST_GAP_MS = 1000;

/** Follows a value at most once a second, since each reading of a goal counts a whole column. */
function usePaced(value: string): string {
  const [paced, setPaced] = useState(value);
  const lastAt = useRef(0);
  useEffect(() => {
    const timer = setTimeout(
      () => {
        lastAt.current = Date.now();
        setPaced(value);
      },
      Math.max(0, lastAt.current + LEAST_GAP_MS - Date.now()),
    );
    return () => clearTimeout(timer);
  }, [value]);
  return paced;
}

type Standing = {now: ResultOf<typeof readWorkflow> | undefined; issues: ShownIssue[]};

/** The goals' figures and the issues as they stand, read again whenever anybody changes the sheet. */
export function useStanding(workflow: Workflow, latest: Pass | undefined): Standing {
  const {columns, packs} = useSheet();
  const sheetId = workflow.id;
  const [stored] = useQuery(queries.workflow.issues({sheetId}));
  const [[event]] = useQuery(queries.editing.activity({sheetId, limit: 1}));
  const [batches] = useQuery(queries.workflow.lastBatches({sheetId}));
  const [writes] = useQuery(queries.history.longWrites({sheetId}));
  const activity = usePaced(
    JSON.stringify([event?.id, batches.map(({status, found}) => [status, found]), writes, packs]),
  );
  const version = [workflow, columns, latest?.id, latest?.status, stored[0]?.updatedAt, activity];
  const {result: now} = useRead(readWorkflow, {sheetId}, version);
  const issues = stored.map((issue): ShownIssue => {
    const lapse = issue.status === 'open' && now?.lapsed.find(({issueId}) => issueId === issue.id);
    return lapse
      ? {...issue, status: 'closed', outcome: 'withdrawn', actionTaken: lapse.why, decision: undefined}
      : issue;
  });
  return {now, issues};
}
