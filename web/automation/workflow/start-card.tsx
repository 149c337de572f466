import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {copyWorkflow, saveWorkflow} from '../../../zero-schema/automation/workflow/verbs.ts';
import {attachBundle} from '../../../zero-schema/enrich/packs/target-verbs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {SelectField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {inAMonth} from './dates.ts';

export function StartCard(): ReactNode {
  const {sheet, columns, bundle, readOnly} = useSheet();
  const {act} = useVerbs();
  const [sheets] = useQuery(queries.sheets.all());
  const [workflows] = useQuery(queries.workflow.all());
  const others = sheets.filter(({id, archivedAt}) => archivedAt === null && workflows.some(each => each.id === id));
  const [fromId, setFromId] = useState('');
  const [pack] = bundle.packs;
  const aim = {sheetId: sheet.id, bundleKey: bundle.key};
  async function start(): Promise<void> {
    const [columnId] = (await act(attachBundle, aim))?.columnIds ?? [];
    if (!columnId) return;
    const goals = (['coverage', 'candidates'] as const).map(metric => ({metric, columnId, target: 90, by: inAMonth()}));
    await act(saveWorkflow, {sheetId: sheet.id, goals, steps: [{id: 'step-1', bundleKey: bundle.key}]});
  }
  return (
    <section className="card padded stack">
      <h2>Let this sheet keep itself fresh</h2>
      <p className="muted">
        A workflow works towards a goal, reviews its own results and mends what it can. It spends nothing without a
        budget, and never accepts a result for you.
      </p>
      <p>
        Start with one step, {bundle.name}, and the goal of filling 90% of{' '}
        {pack && (bindPack(pack, sheet, columns).target?.name ?? pack.target)} within 30 days. You can change both.
      </p>
      <div className="row wrap fields">
        <Button look="primary" disabled={!!readOnly} onClick={start}>
          Approve this plan
        </Button>
        {others.length > 0 && (
          <>
            <SelectField
              label="Or use the workflow of"
              value={fromId}
              onChange={setFromId}
              options={[
                {value: '', label: 'Choose a sheet'},
                ...others.map(({id, name}) => ({value: id, label: name})),
              ]}
            />
            <Button
              disabled={!!readOnly || !fromId}
              onClick={() => act(copyWorkflow, {sheetId: sheet.id, from: {sheetId: fromId}})}
            >
              Copy it here
            </Button>
          </>
        )}
      </div>
    </section>
  );
}
