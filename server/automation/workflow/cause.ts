import type {Cause, PlannedCall, PlanStep} from '../../../zero-schema/automation/workflow/workflow.ts';
import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import type {Prompt} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {digest} from './turn.ts';

type Args = {sheetId?: string; bundleKey?: string; packKey?: string; pack?: Pack; prompt?: Prompt; steps?: PlanStep[]};

const stepKeys = (key: string, steps: Pack['steps']): string[] => steps.map(({id}) => `${key} ${id}`);

/** What calls are about to change. Read it before they are made, and add their results with `withResults`. */
export async function causeOf(reader: Reader, calls: readonly PlannedCall[], since: number): Promise<Cause> {
  const packs = await getPacks(reader);
  const cause: Cause = {since, started: [], steps: [], rechecks: false};
  for (const {verb, args} of calls) {
    const {sheetId = '', bundleKey, packKey, pack, steps} = args as Args;
    if (verb === 'pack.save' && pack) {
      const before = packs.find(({key}) => key === pack.key)?.steps ?? [];
      const isNew = (step: Pack['steps'][number]): boolean =>
        !before.some(
          old =>
            old.id === step.id &&
            old.inChain === step.inChain &&
            digest(Object.entries(old.params).sort()) === digest(Object.entries(step.params).sort()),
        );
      cause.steps.push(...stepKeys(pack.key, pack.steps.filter(isNew)));
    }
    if (verb === 'brief.set' || verb === 'prompt.save')
      for (const each of packs.filter(each => each.key === packKey || bundleKeyOf(each) === bundleKey))
        cause.steps.push(...stepKeys(each.key, each.steps));
    if (verb === 'workflow.save' && steps) {
      const before = (await findRow(reader, 'workflows', sheetId))?.steps ?? [];
      cause.rechecks ||= steps.some(({id, mode}) => mode === 'recheck-links' && !before.some(old => old.id === id));
    }
  }
  return cause;
}

export function withResults(cause: Cause, results: readonly unknown[]): Cause {
  const started = results.flatMap(result => {
    const {batchId, fireId} = (result ?? {}) as {batchId?: string; fireId?: string};
    return batchId ?? fireId ?? [];
  });
  return {...cause, started};
}
