import type {OrderedStep, StepOrder} from '../../../zero-schema/enrich/batches/progress.ts';
import {stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {SETUP_WORDS, setupNeed} from '../../../zero-schema/enrich/fires/readiness.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Setup} from '../../../zero-schema/sheets/targets/setup.ts';
import type {Sql} from '../../core/database/sql.ts';

/** On how many rows people accepted something that a step found, and on how many they only discarded. */
export type Verdicts = {packKey: string; stepId: string; accepted: number; rejected: number};

/** What a rule accepted is left out: it would only echo the order that found it. */
export function readVerdicts(sql: Sql, sheetId: string, packKeys: string[]): Promise<Verdicts[]> {
  return sql<Verdicts[]>`
    select pack_key as "packKey", step_id as "stepId",
      count(*) filter (where kept)::int as accepted, count(*) filter (where not kept)::int as rejected
    from (
      select t.pack_key, i.step_id, bool_or(t.state = 'canonical') as kept
      from findings t join items i using (id) left join events e on e.id = t.event_id
      where t.sheet_id = ${sheetId} and t.pack_key = any(${packKeys}::text[])
        and t.state in ('canonical', 'discarded') and t.decided_by is not null and e.rule is null
      group by t.pack_key, i.step_id, t.record_id
    ) judged group by pack_key, step_id`;
}

/** The share of rows accepted, drawn towards a half so that one lucky row does not outweigh many good ones. */
const weight = ({accepted, rejected}: OrderedStep): number => (accepted + 1) / (accepted + rejected + 2);

const freeFirst = (a: OrderedStep, b: OrderedStep): number => Math.sign(a.credits) - Math.sign(b.credits);

const record = ({label, accepted, rejected}: OrderedStep): string =>
  accepted + rejected === 0
    ? `${label} has not been judged yet`
    : `${label} was accepted on ${accepted} of ${accepted + rejected} judged ${accepted + rejected === 1 ? 'row' : 'rows'}`;

function explain(pack: Pack, usual: OrderedStep[], learnt: OrderedStep[]): string {
  if (learnt.length < 2) return '';
  const stop = pack.walk === 'all' ? 'Every row tries them all.' : 'A row stops at the first that finds something.';
  const place = learnt.findIndex((step, index) => step !== usual[index]);
  const [risen, passed] = [learnt[place], usual[place]];
  if (!risen || !passed) return `The pack’s own order, free before paid. ${stop}`;
  const because = `on this sheet ${record(risen)}, and ${record(passed)}`;
  return `${risen.label} goes before ${passed.label}: ${because}. Free still goes before paid. ${stop}`;
}

export type OrderOptions = {setup: Setup; verdicts: readonly Verdicts[]; stepIds?: readonly string[]; cap?: number};

/** Learning reorders the free steps and the paid ones among themselves, so it never pays for what was free. */
export function orderSteps(pack: Pack, {setup, verdicts, stepIds, cap = Infinity}: OrderOptions): StepOrder {
  function hindrance(step: Step): string | undefined {
    const need = setupNeed(step.connector, setup);
    if (need) return `${stepLabel(step)} ${SETUP_WORDS[need].sentence}`;
    return stepCredits(step) > cap ? `${stepLabel(step)} costs more than the cap` : undefined;
  }
  const wanted = pack.steps.filter(step => stepIds?.includes(step.id) ?? step.inChain);
  const usual = wanted
    .filter(step => !hindrance(step))
    .map(step => {
      const {accepted = 0, rejected = 0} =
        verdicts.find(({packKey, stepId}) => packKey === pack.key && stepId === step.id) ?? {};
      return {id: step.id, label: stepLabel(step), credits: stepCredits(step), accepted, rejected};
    })
    .sort(freeFirst);
  const steps = usual.toSorted((a, b) => freeFirst(a, b) || weight(b) - weight(a));
  const leftOut = wanted.flatMap(step => hindrance(step) ?? []);
  return {packKey: pack.key, packName: pack.name, steps, why: explain(pack, usual, steps), leftOut};
}
