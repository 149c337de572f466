import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {stepLabel} from '../../zero-schema/fires/chain.ts';
import {isFailure} from '../../zero-schema/fires/pulse-state.ts';
import {queries} from '../../zero-schema/queries.ts';
import {useCommands} from '../commands/commands.ts';
import {Inspector} from '../results/inspector.tsx';
import type {PackRow} from '../results/pack-row.ts';
import {StepChip} from '../results/status-cell.tsx';
import {useRowActions} from '../results/use-row-actions.ts';
import type {OpenRow} from '../sheet/row-view.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {Button} from '../ui/button.tsx';

/** A category's connectors, each with its status, request and receipt. Firing one adds to the open run. */
export function ConnectorsPane({at, open}: {at: PackRow; open: OpenRow}): ReactNode {
  const {row, pack, state} = at;
  const {readOnly} = useSheet();
  const {fire} = useRowActions();
  const [fires] = useQuery(queries.fires.history({recordId: row.id, packKey: pack.key}));
  const inRun = fires.filter(({runId}) => runId === state.runId);
  const shown =
    inRun.find(({stepId}) => stepId === open.stepId) ?? inRun.find(({status}) => isFailure(status)) ?? inRun[0];
  const step = pack.steps.find(({id}) => id === (open.stepId ?? shown?.stepId));
  const again = (): void => step && fire(at, step);
  useCommands([
    {label: 'Fire this connector again', group: 'In an open row', keys: ['shift+f'], disabled: !step, run: again},
  ]);
  return (
    <div className="stack tight pulse-connectors">
      <div className="row wrap">
        {pack.steps.map(each => (
          <StepChip key={each.id} at={at} step={each} named />
        ))}
        {step && state.chips[step.id] && (
          <Button hint="⇧F" disabled={readOnly !== null} onClick={again}>
            Fire {stepLabel(step)} again
          </Button>
        )}
      </div>
      <Inspector at={at} open={open} fires={fires} fire={shown} candidate={undefined} />
    </div>
  );
}
