import {type FormEvent, type ReactNode, useState} from 'react';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {deferReviewer} from '../../../zero-schema/automation/workflow/verbs.ts';
import type {Deferrable} from '../../../zero-schema/automation/workflow/workflow.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {TextField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {day, inAMonth} from './dates.ts';

const HALF_A_DAY = 43_200_000;

type Props = {workflow: Workflow; reviewer: Deferrable; nextCheckAt: number | null | undefined};

/** When a reviewer next looks, and a way to put that off for a reason. */
export function Deferral({workflow: {id: sheetId, deferrals}, reviewer, nextCheckAt}: Props): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const [form, setForm] = useState<{until: string; reason: string}>();
  const deferral = deferrals[reviewer];
  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (form && (await act(deferReviewer, {sheetId, reviewer, ...form})) !== undefined) setForm(undefined);
  }
  if (form)
    return (
      <form className="stack tight" onSubmit={submit}>
        <TextField
          label="Defer until"
          type="date"
          required
          value={form.until}
          onChange={event => setForm({...form, until: event.target.value})}
        />
        <TextField
          label="Because"
          required
          value={form.reason}
          onChange={event => setForm({...form, reason: event.target.value})}
        />
        <div className="row">
          <Button type="submit">Defer</Button>
          <Button onClick={() => setForm(undefined)}>Cancel</Button>
        </div>
      </form>
    );
  const isDeferred = deferral && deferral.until > Date.now();
  return (
    <p className="muted">
      {isDeferred
        ? `Deferred until ${day(deferral.until + HALF_A_DAY)}: ${deferral.reason}`
        : nextCheckAt
          ? `Next check ${day(nextCheckAt)}${reviewer === 'goal' ? ', or sooner if something changes' : ''}.`
          : 'The next Workflow Pulse considers it.'}{' '}
      {!readOnly && (
        <button
          type="button"
          className="link"
          onClick={() =>
            isDeferred ? act(deferReviewer, {sheetId, reviewer, until: null}) : setForm({until: inAMonth(), reason: ''})
          }
        >
          {isDeferred ? 'End the deferral' : 'Defer…'}
        </button>
      )}
    </p>
  );
}
