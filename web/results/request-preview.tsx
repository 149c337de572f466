import type {ReactNode} from 'react';
import {stepLabel} from '../../zero-schema/fires/chain.ts';
import {previewFire} from '../../zero-schema/fires/verbs.ts';
import type {Step} from '../../zero-schema/packs/pack.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {useRead} from '../sync/use-read.ts';
import {Button} from '../ui/button.tsx';
import {Problem} from '../ui/field.tsx';
import {costWords} from '../ui/format.ts';
import type {PackRow} from './pack-row.ts';
import {RequestParts} from './request-text.tsx';
import {useRowActions} from './use-row-actions.ts';

export function RequestPreview({at, step}: {at: PackRow; step: Step}): ReactNode {
  const {readOnly} = useSheet();
  const {fire} = useRowActions();
  const aim = {recordId: at.row.id, packKey: at.pack.key, stepId: step.id};
  const {result: preview, problem} = useRead(previewFire, aim, [at.row.record.cells, step]);
  if (!preview) return problem ? <Problem>{problem}</Problem> : <p className="muted">Building the request…</p>;
  const {request, warnings, credits} = preview;
  return (
    <div className="stack tight">
      <div className="row">
        <span className="grow">
          <strong>{stepLabel(step)}</strong> will send this first. Cost: {costWords(credits)}.
        </span>
        <Button disabled={readOnly !== null || preview.problem !== null} onClick={() => fire(at, step)}>
          Fire {stepLabel(step)}
        </Button>
      </div>
      {[preview.problem ?? [], warnings].flat().map(text => (
        <p key={text} className="problem">
          {text}
        </p>
      ))}
      {request && (
        <div className="wire stack tight">
          <strong>
            {request.method} {request.url}
          </strong>
          <RequestParts request={request} />
        </div>
      )}
    </div>
  );
}
