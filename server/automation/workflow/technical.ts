import {isAvoided} from '../../../zero-schema/automation/workflow/constraints.ts';
import {NOTES_SEEN} from '../../../zero-schema/automation/workflow/queries.ts';
import type {Review} from '../../../zero-schema/automation/workflow/rows.ts';
import type {PlannedCall} from '../../../zero-schema/automation/workflow/workflow.ts';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {isStale, stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import {builtInPack} from '../../../zero-schema/packs.ts';
import {hasStatus} from '../../../zero-schema/sheets/filters/status.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {isFailure, UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import {bundleKeyOf, type Pack, type Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {type ObservedIssue, settleAll, takeFirst} from './issues.ts';
import {type Outline, openRowsAmong} from './look.ts';
import {awaitBatches, type Conclusion, look, type Turn} from './turn.ts';
import {websiteFaults, websiteSearch} from './websites.ts';

type Failure = {pack: Pack; step: Step; recordId: string; fireId: string; cause: FailureCause};

const ACCOUNT_WORDS: Partial<Record<FailureCause, string>> = {
  'bad-key': 'rejected its key',
  'no-credit': 'has no credit left',
  'needs-setup': 'is not set up rightly',
};
const PASSING: readonly FailureCause[] = ['throttled', 'service-down', 'timeout', 'model-overloaded'];
/** These pass too when it is a service that cannot be reached, and not a row's own site. */
const OF_NETWORK: readonly FailureCause[] = ['connection', 'dns'];
const OF_TEMPLATE: readonly FailureCause[] = [
  'bad-query',
  'bad-input',
  'model-invalid',
  'model-truncated',
  'model-refused',
];
const LEAST_ROWS_FOR_TEMPLATE = 3;
const MOST_WEBSITES = 100;
const FAILED_CHIP = '$.*.chips.*.status ? (@ == "error" || @ == "rate_limited")';

/** The latest fires that failed, on rows that still need a value and that the constraints leave open. */
export async function failuresIn(sql: Sql, outline: Outline): Promise<Failure[]> {
  const {planned, sheet, columns, workflow} = outline;
  const suspects = await sql<{id: string}[]>`
    select distinct record_id as id from pulse_states
    where sheet_id = ${sheet.id} and bundle_key = any(${planned.map(bundleKeyOf)}::text[]) and packs @? ${FAILED_CHIP}::text::jsonpath`;
  const bound = planned.map(pack => ({pack, binding: bindPack(pack, sheet, columns)}));
  const failures: Failure[] = [];
  for await (const {record, states} of openRowsAmong(
    sql,
    outline,
    suspects.map(({id}) => id),
  )) {
    for (const {pack, binding} of bound) {
      const state = states[pack.key] ?? UNTRIED;
      if (
        !hasStatus('errors', pack, record, binding, state) ||
        isStale(pack, state, subjectOf(record, binding, columns))
      )
        continue;
      for (const step of pack.steps) {
        const {status, fireId = '', cause = 'internal'} = state.chips[step.id] ?? {};
        const matters = !isAvoided(workflow, step) && (step.inChain || !OF_TEMPLATE.includes(cause));
        if (isFailure(status) && matters) failures.push({pack, step, recordId: record.id, fireId, cause});
      }
    }
  }
  return failures;
}

/** What a step answered before its template was spoilt does not count. */
async function hasAnsweredSince(sql: Sql, sheetId: string, failures: Failure[]): Promise<boolean> {
  const [{pack, step}] = failures as [Failure];
  const answered = await sql`
    select from fires where sheet_id = ${sheetId} and pack_key = ${pack.key} and step_id = ${step.id}
      and status in ('found', 'not_found') and created_at >= (
        select min(least(f.created_at, b.created_at)) from fires f left join batches b on b.id = f.batch_id
        where f.id = any(${failures.map(({fireId}) => fireId)}::text[]))
    limit 1`;
  return answered.length > 0;
}

/** True when each of its last notes tells of a fix that failed. */
export const keepsFailing = (notes: readonly Review[]): boolean =>
  notes.length === NOTES_SEEN && notes.every(({status}) => status === 'failed');

/** A key belongs to an account, and a template to one step of one pack. */
const groupOf = ({cause, step, pack}: Failure): string =>
  `${cause} ${OF_TEMPLATE.includes(cause) ? `${pack.key} ${step.id}` : CATALOGUE[step.connector].account}`;

export function fireOn(sheetId: string, pack: Pack, steps: readonly Step[], ids: string[], again = false): PlannedCall {
  const cap = ids.length * steps.reduce((sum, step) => sum + stepCredits(step), 0);
  const filter = [{kind: 'records', ids}];
  return {
    verb: 'batch.start',
    args: {sheetId, bundleKey: bundleKeyOf(pack), stepIds: steps.map(({id}) => id), filter, cap, again},
  };
}

export const withStep = (sheetId: string, pack: Pack, step: Step): PlannedCall => ({
  verb: 'pack.save',
  args: {sheetId, pack: {...pack, steps: pack.steps.map(each => (each.id === step.id ? step : each))}},
});

async function diagnose(turn: Turn, {sheet}: Outline, key: string, failures: Failure[]): Promise<ObservedIssue> {
  const {sql} = turn.services;
  const [{pack, step, cause}] = failures as [Failure];
  const recordIds = [...new Set(failures.map(({recordId}) => recordId))];
  const [label, where] = [stepLabel(step), counted(recordIds.length, 'row')];
  const evidence = {bundleKey: bundleKeyOf(pack), recordIds, fireIds: failures.map(({fireId}) => fireId)};
  const base = {key, evidence, title: `${label} failed on ${where}: ${cause.replace('-', ' ')}`};
  const retries = [...Map.groupBy(failures, each => `${bundleKeyOf(each.pack)} ${each.step.id}`).values()].map(
    group => {
      const [first] = group as [Failure];
      return fireOn(sheet.id, first.pack, [first.step], [...new Set(group.map(({recordId}) => recordId))], true);
    },
  );
  if (ACCOUNT_WORDS[cause]) {
    return {
      ...base,
      title: `${label} ${ACCOUNT_WORDS[cause]}`,
      detail: `It failed on ${where}. Mend the account under Connectors first.`,
      remedy: `Retry ${where}`,
      calls: retries,
      ask: 'Only an owner can mend the account.',
    };
  }
  const isOfService = OF_NETWORK.includes(cause) && CATALOGUE[step.connector].baseUrlEnv !== null;
  if (cause === 'throttled' || isOfService || (PASSING.includes(cause) && step.connector !== 'site')) {
    const retried = new Set(failures.map(each => `${each.recordId} ${each.pack.key} ${each.step.id}`));
    const isMended = async (): Promise<boolean> =>
      !(await failuresIn(sql, await look(turn))).some(each =>
        retried.has(`${each.recordId} ${each.pack.key} ${each.step.id}`),
      );
    return {...base, detail: 'Such a failure usually passes.', remedy: `Retry ${where}`, calls: retries, isMended};
  }
  if (
    OF_TEMPLATE.includes(cause) &&
    recordIds.length >= LEAST_ROWS_FOR_TEMPLATE &&
    !(await hasAnsweredSince(sql, sheet.id, failures))
  ) {
    const original = builtInPack(pack.key)?.steps.find(({id}) => id === step.id);
    const canReset = original && JSON.stringify(original.params) !== JSON.stringify(step.params);
    return {
      ...base,
      title: `The template of ${label} in ${pack.name} fails on every row`,
      detail: `All ${where} that it was tried on failed alike.`,
      remedy: canReset ? 'Go back to the built-in template' : 'Take it out of the chain',
      calls: canReset
        ? [withStep(sheet.id, pack, {...step, params: original.params}), ...retries]
        : [withStep(sheet.id, pack, {...step, inChain: false})],
      ask: 'Somebody wrote this template.',
    };
  }
  if (cause === 'internal')
    return {
      ...base,
      detail: 'The fault is in Winnow. The server’s log has more.',
      remedy: 'Left to the operator',
      verdict: 'platform',
    };
  return {
    ...base,
    detail: 'The cause lies with these rows or their sites, and a retry would not change it.',
    remedy: 'Left as it is',
    verdict: 'not-a-problem',
  };
}

export async function reviewTechnical(turn: Turn): Promise<Conclusion> {
  await awaitBatches(turn);
  const {sql} = turn.services;
  const outline = await look(turn);
  const findings: ObservedIssue[] = [];
  for (const [key, group] of Map.groupBy(await failuresIn(sql, outline), groupOf))
    findings.push(await diagnose(turn, outline, key, group));
  const [websites, waiting] = await takeFirst(turn, await websiteFaults(sql, outline), MOST_WEBSITES);
  for (const fault of websites) findings.push(await websiteSearch(turn, outline, fault));
  const {note, failed} = await settleAll(turn, findings, waiting);
  const sentences = [
    note,
    waiting.length > 0 && `Left for the next review: ${counted(waiting.length, 'website')}.`,
    failed &&
      keepsFailing(turn.notes) &&
      'The last three reviews failed too, so fix runs stop and each Workflow Pulse tries again.',
  ];
  return {note: sentences.filter(Boolean).join(' '), failed};
}
