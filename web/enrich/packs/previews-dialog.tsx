import {type ReactNode, useState} from 'react';
import {stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {SelectField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {stepUnderCursor} from '../fires/pack-row.ts';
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
