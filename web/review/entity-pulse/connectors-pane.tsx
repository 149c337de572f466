import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {isFailure} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Inspector} from '../../enrich/fires/inspector.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {StepChip} from '../../enrich/fires/status-cell.tsx';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import type {OpenRow} from '../../sheets/records/row-view.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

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
