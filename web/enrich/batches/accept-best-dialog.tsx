import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {acceptBest, type BestCandidate, previewBest} from '../../../zero-schema/enrich/batches/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip, scoreTone} from '../../core/widgets/chip.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {NO_ROWS, useRowChoice} from './row-choice.tsx';

const Examples = ({examples}: {examples: BestCandidate[]}): ReactNode => (
  <div className="card batch-scroll">
    <table className="table">
      <thead>
        <tr>
          <th>Record</th>
          <th>Suggestion</th>
          <th>Confidence</th>
        </tr>
      </thead>
      <tbody>
        {examples.map(({itemId, name, url, confidence}) => (
          <tr key={itemId}>
            <td>{name}</td>
            <td>
              <OutsideLink url={url} />
            </td>
            <td>
              <Chip tone={scoreTone(confidence)}>{confidence}</Chip>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  </div>
);

export function AcceptBestDialog({onClose}: {onClose(): void}): ReactNode {
  const {sheet, bundle, readOnly} = useSheet();
  const {call} = useVerbs();
  const {filter, choice} = useRowChoice();
  const [least, setLeast] = useState('80');
  const {busy, problem, attempt} = useTask();
  const args = {sheetId: sheet.id, bundleKey: bundle.key, filter: filter ?? NO_ROWS, least: Number(least)};
  const isValid = filter !== undefined && least !== '' && args.least >= 0 && args.least <= 100;
  const {result, problem: unread, loading, again} = useRead(previewBest, isValid ? args : null);
  const preview = isValid ? result : undefined;

  async function accept(): Promise<void> {
    const {accepted, remaining} = await call(acceptBest, {...args, seen: preview?.seen}).catch(again);
    tell(`${remaining > 0 ? 'Accepting' : 'Accepted'} ${figure(accepted + remaining)}. One undo takes them all back.`);
    onClose();
  }

  return (
    <Dialog title="Accept the best suggestions" width={680} onClose={onClose}>
      <TextField
        label="Accept each row’s best suggestion where confidence is at least"
        type="number"
        min={0}
        max={100}
        style={{width: 100}}
        value={least}
        onChange={event => setLeast(event.target.value)}
      />
      {choice}
      {preview && (
        <p role="status">
          <strong>{counted(preview.count, 'suggestion')} would be accepted</strong>, and {figure(preview.below)} left
          for review. <span className="muted">Only missing values are filled. The least confident come first.</span>
        </p>
      )}
      {preview && preview.count > 0 && <Examples examples={preview.examples} />}
      <Problem>{isValid ? (readOnly ?? problem ?? unread) : 'Confidence is a number from 0 to 100.'}</Problem>
      <div className="row end">
        <Button onClick={onClose}>Not now</Button>
        <Button
          look="primary"
          disabled={busy || loading || !preview?.count || readOnly !== null}
          onClick={() => attempt(accept)}
        >
          Accept {figure(preview?.count ?? 0)}
        </Button>
      </div>
    </Dialog>
  );
}
