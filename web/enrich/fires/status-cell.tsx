import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {navigate} from 'wouter/use-browser-location';
import {obstacleTo, stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {costWords} from '../../core/widgets/format.ts';
import {useNow} from '../../core/widgets/time.tsx';
import type {Line} from '../../sheets/records/open-sheet.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {settingsLink} from '../connectors/settings-link.ts';
import {type ChipLook, chipLook} from './chip-words.ts';
import {type PackRow, packRow} from './pack-row.ts';
import {pointedAt} from './request-tip.tsx';
import {useRowActions} from './use-row-actions.ts';

/** A step's status on a record. A click fires it if it is idle, and otherwise shows what it did. */
export function StepChip({
  at,
  step,
  named,
  tabIndex,
}: {
  at: PackRow;
  step: Step;
  named?: boolean;
  tabIndex?: number;
}): ReactNode {
  const {view, setup} = useSheet();
  const {fire} = useRowActions();
  const {row, pack, subject, state, stale} = at;
  const chip = state.chips[step.id];
  const now = useNow(isLive(chip?.status) ? 1000 : null);
  const obstacle = obstacleTo(pack, step, subject, setup);
  const tried = chip !== undefined && chip.status !== 'cancelled' && !stale;

  let look: ChipLook = {words: 'Fire', tone: 'outline'};
  let title = `Fire ${stepLabel(step)} (${costWords(stepCredits(step))}).`;
  if (tried) [look, title] = [chipLook(chip, now), 'Show the results and the receipt. Shift+F fires again.'];
  else if (obstacle) [look, title] = [{words: obstacle.chip, tone: 'dashed'}, obstacle.message];
  else if (chip && stale)
    [look, title] = [{words: 'Stale · fire', tone: 'amber'}, 'This came from the old website. Fire again.'];

  const start = (): void => (obstacle?.kind === 'setup' ? navigate(settingsLink(step.connector)) : fire(at, step));
  function toggleResults(): void {
    const open = view.open.get();
    const showing = !named && open?.recordId === row.id && open.stepId === step.id;
    view.open.set(showing ? null : {recordId: row.id, packKey: pack.key, stepId: step.id});
  }

  return (
    <button
      type="button"
      className={`chip ${look.tone}`}
      aria-description={title}
      data-own-menu
      onPointerEnter={({currentTarget}) => pointedAt.set({at, step, advice: title, chip: currentTarget})}
      onPointerLeave={() => pointedAt.set(null)}
      onPointerDown={() => pointedAt.set(null)}
      onContextMenu={event => {
        event.preventDefault();
        view.open.set({recordId: row.id, packKey: pack.key, stepId: step.id, tab: 'request'});
      }}
      tabIndex={tabIndex}
      onClick={tried ? toggleResults : start}
    >
      {named && `${stepLabel(step)} · `}
      {look.words}
    </button>
  );
}

export function StatusCell({data, pack, step}: CustomCellRendererProps<Line> & {pack: Pack; step: Step}): ReactNode {
  const sheet = useSheet();
  const row = useRow(data?.recordId);
  return row && <StepChip at={packRow(sheet, pack, row)} step={step} tabIndex={-1} />;
}
