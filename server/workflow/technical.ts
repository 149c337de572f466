import {hasStatus} from '../../zero-schema/filters/status.ts';
import {CATALOGUE} from '../../zero-schema/fires/catalogue.ts';
import {isStale, stepCredits, stepLabel} from '../../zero-schema/fires/chain.ts';
import {isFailure, UNTRIED} from '../../zero-schema/fires/pulse-state.ts';
import type {FailureCause} from '../../zero-schema/fires/receipt.ts';
import {subjectOf} from '../../zero-schema/fires/templates.ts';
import {bindPack} from '../../zero-schema/packs/binding.ts';
import {builtInPack} from '../../zero-schema/packs/library.ts';
import {bundleKeyOf, type Pack, type Step} from '../../zero-schema/packs/pack.ts';
import type {PlannedCall} from '../../zero-schema/workflow/workflow.ts';
import {type Finding, settleAll} from './issues.ts';
import {counted, type Look} from './look.ts';
import {awaitBatches, type Conclusion, look, type Turn} from './turn.ts';
import {websiteFaults, websiteFinding} from './websites.ts';

type Failure = {pack: Pack; step: Step; recordId: string; fireId: string; cause: FailureCause};

const ACCOUNT_WORDS: Partial<Record<FailureCause, string>> = {
  'bad-key': 'rejected its key',
  'no-credit': 'has no credit left',
};
const PASSING: readonly FailureCause[] = ['throttled', 'service-down', 'timeout', 'model-overloaded'];
const OF_TEMPLATE: readonly FailureCause[] = [
  'bad-query',
  'bad-input',
  'model-invalid',
  'model-truncated',
  'model-refused',
];
const LEAST_ROWS_FOR_TEMPLATE = 3;

/** The latest fires that failed, on rows that still need a value. */
export function failuresIn({planned, rows, sheet, columns}: Look): Failure[] {
  return planned.flatMap(pack => {
    const binding = bindPack(pack, sheet, columns);
    return rows.flatMap(({record, states}) => {
      const state = states[pack.key] ?? UNTRIED;
      if (
        !hasStatus('errors', pack, record, binding.target?.id, state) ||
        isStale(pack, state, subjectOf(record, binding, columns))
      )
        return [];
      return pack.steps.flatMap(step => {
        const chip = state.chips[step.id];
        return chip && isFailure(chip.status)
          ? {pack, step, recordId: record.id, fireId: chip.fireId, cause: chip.cause ?? 'internal'}
          : [];
      });
    });
  });
}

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

function diagnose(turn: Turn, {sheet, rows}: Look, key: string, failures: Failure[]): Finding {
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
  if (cause === 'throttled' || (PASSING.includes(cause) && step.connector !== 'site')) {
    const isMended = async (): Promise<boolean> =>
      !failuresIn(await look(turn)).some(
        each => recordIds.includes(each.recordId) && each.step.connector === step.connector,
      );
    return {...base, detail: 'This kind of failure passes.', remedy: `Retry ${where}`, calls: retries, isMended};
  }
  const hasAnswered = rows.some(({states}) =>
    ['found', 'not_found'].includes(states[pack.key]?.chips[step.id]?.status ?? ''),
  );
  if (OF_TEMPLATE.includes(cause) && !hasAnswered && recordIds.length >= LEAST_ROWS_FOR_TEMPLATE) {
    const original = builtInPack(pack.key)?.steps.find(({id}) => id === step.id);
    const canReset = original && JSON.stringify(original.params) !== JSON.stringify(step.params);
    return {
      ...base,
      title: `The template of ${label} in ${pack.name} fails on every row`,
      detail: `All ${where} that it was tried on failed alike.`,
      remedy: canReset ? 'Go back to the built-in template' : 'Take it out of the chain',
      calls: [withStep(sheet.id, pack, canReset ? {...step, params: original.params} : {...step, inChain: false})],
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
  const seen = await look(turn);
  const failures = failuresIn(seen).filter(({step, cause}) => step.inChain || !OF_TEMPLATE.includes(cause));
  const findings = [...Map.groupBy(failures, groupOf)].map(([key, group]) => diagnose(turn, seen, key, group));
  for (const fault of await websiteFaults(turn.services.sql, seen))
    findings.push(await websiteFinding(turn, seen, fault));
  return settleAll(turn, findings);
}
