import {type ReactNode, useState} from 'react';
import {sampleByRule} from '../../../zero-schema/review/spot-check/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, SelectField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {Judging} from './judging.tsx';
import {SpotCheckReport} from './spot-check-report.tsx';

export function SpotCheckDialog({onClose}: {onClose(): void}): ReactNode {
  const {sheet, columns, filled} = useSheet();
  const [columnId, setColumnId] = useState('');
  const [verdicts, setVerdicts] = useState<ReadonlyMap<string, boolean | null>>(new Map());
  const where = {sheetId: sheet.id, columnId: columnId || undefined};
  const {result: sample, problem, loading} = useRead(sampleByRule, where);
  const itemIds = loading ? undefined : sample?.itemIds;
  const judge = (itemId: string, isRight: boolean | null | undefined): void =>
    setVerdicts(before => {
      const after = new Map(before);
      if (isRight === undefined) after.delete(itemId);
      else after.set(itemId, isRight);
      return after;
    });
  const targets = columns.filter(({id}) => filled.some(({key}) => sheet.targets[key] === id));
  const itemId = itemIds?.find(id => !verdicts.has(id));

  return (
    <Dialog title="Spot-check what a rule accepted" width={640} onClose={onClose}>
      {targets.length > 1 && (
        <SelectField<string>
          label="Drawn at random from"
          value={columnId}
          disabled={verdicts.size > 0}
          options={[{value: '', label: 'Every column'}, ...targets.map(({id, name}) => ({value: id, label: name}))]}
          onChange={setColumnId}
        />
      )}
      <Problem>{problem}</Problem>
      {loading && <p className="muted">Drawing a sample…</p>}
      {itemIds?.length === 0 && <p className="muted">Nothing here was accepted by rule and can still be checked.</p>}
      {itemIds && itemId && <Judging itemIds={itemIds} itemId={itemId} onVerdict={judge} />}
      {itemIds?.[0] && !itemId && (
        <SpotCheckReport
          where={where}
          verdicts={[...verdicts.values()].filter(each => each !== null)}
          onClose={onClose}
        />
      )}
    </Dialog>
  );
}
