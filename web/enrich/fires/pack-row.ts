import {isStale, nextStep} from '../../../zero-schema/enrich/fires/chain.ts';
import {type Subject, subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import {DEFAULT_PACK} from '../../../zero-schema/packs.ts';
import {type Binding, bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {type PackState, UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {OpenSheet} from '../../sheets/records/open-sheet.ts';
import type {Row} from '../../sheets/records/row-store.ts';

/** One record as one pack sees it. */
export type PackRow = {
  row: Row;
  pack: Pack;
  binding: Binding;
  subject: Subject;
  state: PackState;
  stale: boolean;
  next: Step | undefined;
};

function readPackRow({sheet, columns, setup}: OpenSheet, pack: Pack, row: Row): PackRow {
  const binding = bindPack(pack, sheet, columns);
  const subject = subjectOf(row.record, binding, columns);
  const state = row.states[pack.key] ?? UNTRIED;
  return {
    row,
    pack,
    binding,
    subject,
    state,
    stale: isStale(pack, state, subject),
    // Few cells ask, and it tests every step.
    get next() {
      return nextStep(pack, state, subject, setup);
    },
  };
}

const latest = new WeakMap<OpenSheet, PackRow>();

/** A row's cells are drawn one after another, and each asks for the same. */
export function packRow(sheet: OpenSheet, pack: Pack, row: Row): PackRow {
  const known = latest.get(sheet);
  const at = known?.pack === pack && known.row === row ? known : readPackRow(sheet, pack, row);
  latest.set(sheet, at);
  return at;
}

export const firstPack = ({bundle}: OpenSheet): Pack => bundle.packs[0] ?? DEFAULT_PACK;

export const stepColumnId = (step: Step): string => `step:${step.id}`;

export const stepUnderCursor = ({view}: OpenSheet, pack: Pack): Step | undefined =>
  pack.steps.find(step => stepColumnId(step) === view.cursor.get()?.columnId);
