import type {ReactNode} from 'react';
import {useEffect, useState} from 'react';
import {attachEvidence, readCellEvidence} from '../../../zero-schema/enrich/evidence/verbs.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {cellText, isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {takeFocus} from '../../core/widgets/take-focus.ts';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {SavedPageView} from './saved-page.tsx';

type CellProps = {record: SheetRecord; columnId: string};

const AWAITED_MS = 1500;

function AttachForm({record, columnId, onDone}: CellProps & {onDone(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [seen] = useState(cellText(record, columnId));
  const earlier = record.sources[columnId]?.evidence;
  const [url, setUrl] = useState(earlier?.url ?? '');
  const [quote, setQuote] = useState(earlier?.quote ?? '');
  return (
    <form
      className="stack tight"
      onSubmit={event => {
        event.preventDefault();
        void attempt(() => call(attachEvidence, {recordId: record.id, columnId, url, quote, seen}).then(onDone));
      }}
    >
      <TextField
        label="Address of the page that says so"
        ref={takeFocus}
        required
        value={url}
        onChange={event => setUrl(event.target.value)}
      />
      <TextField label="Its words" value={quote} onChange={event => setQuote(event.target.value)} />
      <Problem>{problem}</Problem>
      <div className="row end">
        <Button onClick={onDone}>Cancel</Button>
        <Button look="primary" type="submit" disabled={busy}>
          Attach
        </Button>
      </div>
    </form>
  );
}

/** The evidence behind the value in a cell. A typed or imported value can be given some. */
export function CellEvidence({record, columnId}: CellProps): ReactNode {
  const {readOnly} = useSheet();
  const [whole, setWhole] = useState(false);
  const [isAttaching, setAttaching] = useState(false);
  const [asked, setAsked] = useState(0);
  const source = record.sources[columnId];
  const {result, problem} = useRead(readCellEvidence, {recordId: record.id, columnId, whole}, [source?.eventId, asked]);
  useEffect(() => {
    if (!result?.isAwaited) return;
    const timer = setTimeout(() => setAsked(count => count + 1), AWAITED_MS);
    return () => clearTimeout(timer);
  }, [result]);
  if (isAttaching) return <AttachForm record={record} columnId={columnId} onDone={() => setAttaching(false)} />;
  return (
    <>
      {result && <SavedPageView evidence={result} whole={whole} onWhole={setWhole} />}
      {result === null && (
        <p className="muted">
          {isFilled(record, columnId) ? 'This value has no evidence yet.' : 'This cell is empty.'}
        </p>
      )}
      <Problem>{problem}</Problem>
      {!readOnly && isFilled(record, columnId) && !source?.itemId && (
        <div className="row">
          <Button onClick={() => setAttaching(true)}>
            {source?.evidence ? 'Change the evidence' : 'Attach evidence'}
          </Button>
        </div>
      )}
    </>
  );
}
