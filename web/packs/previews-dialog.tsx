import {type ReactNode, useState} from 'react';
import {stepLabel} from '../../zero-schema/fires/chain.ts';
import type {Pack} from '../../zero-schema/packs/pack.ts';
import {stepUnderCursor} from '../results/pack-row.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {Button} from '../ui/button.tsx';
import {Dialog} from '../ui/dialog.tsx';
import {SelectField} from '../ui/field.tsx';
import {RowPreviews} from './row-previews.tsx';

export type PreviewsDialogProps = {start: Pack; onEdit(pack: Pack): void; onClose(): void};

export function PreviewsDialog({start, onEdit, onClose}: PreviewsDialogProps): ReactNode {
  const sheet = useSheet();
  const {packs} = sheet.bundle;
  const [packKey, setPackKey] = useState(start.key);
  const [stepId, setStepId] = useState(stepUnderCursor(sheet, start)?.id);
  const pack = packs.find(({key}) => key === packKey) ?? start;
  const shownId = (pack.steps.find(({id}) => id === stepId) ?? pack.steps[0])?.id ?? '';
  return (
    <Dialog title="Previews, side by side" width={1160} onClose={onClose}>
      <div className="row" style={{alignItems: 'flex-end'}}>
        {packs.length > 1 && (
          <SelectField
            label="Pack"
            value={pack.key}
            options={packs.map(({key, name}) => ({value: key, label: name}))}
            onChange={setPackKey}
          />
        )}
        <SelectField
          label="Connector"
          value={shownId}
          options={pack.steps.map(step => ({value: step.id, label: stepLabel(step)}))}
          onChange={setStepId}
        />
        <Button onClick={() => onEdit(pack)}>Edit {pack.name}…</Button>
      </div>
      <RowPreviews pack={pack} stepId={shownId} />
    </Dialog>
  );
}
