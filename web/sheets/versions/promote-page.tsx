import {askServer} from '../../core/sync/api.ts';
import {useWaiting} from '../../core/sync/use-waiting.ts';
import {Working} from '../../core/widgets/working.tsx';
import './versions.css';
import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {Link} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {promote, readPending} from '../../../zero-schema/sheets/versions/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useStepLink} from '../records/step-link.ts';
import {useSheetChanges} from '../records/use-sheet-changes.ts';
import {CellChanges} from './cell-changes.tsx';
import {VersionList} from './version-list.tsx';

function StillPending(): ReactNode {
  const {sheet} = useSheet();
  const linkTo = useStepLink();
  const {result, problem} = useRead(readPending, {sheetId: sheet.id}, useSheetChanges());
  if (!result) return <Problem>{problem}</Problem>;
  const {packs, flagged, firing} = result;
  if (packs.length + flagged + firing === 0) return <p className="muted">Nothing is waiting for a decision.</p>;
  return (
    <section className="stack tight" aria-label="Still pending">
      <h3>Still pending, and so left out</h3>
      {packs.map(({bundleKey, name, isPrompt, items, records}) => (
        <p key={`${bundleKey} ${name}`}>
          <Link href={linkTo('', bundleKey, [{kind: 'pending', bundleKey, min: 1}])}>{name}</Link>:{' '}
          {counted(items, isPrompt ? 'response' : 'item')} on {counted(records, 'record')}
        </p>
      ))}
      {flagged > 0 && <p>{counted(flagged, 'response')} flagged for a rerun or a human</p>}
      {firing > 0 && <p>{counted(firing, 'fire')} under way</p>}
    </section>
  );
}

function PromoteForm({number, onSaved}: {number: number; onSaved(): void}): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {share, wait} = useWaiting();
  const {busy, problem, attempt} = useTask();
  const [typed, setTyped] = useState<string>();
  const name = typed ?? `Version ${number}`;
  async function save(): Promise<void> {
    const {recordCount} = await wait(waiting => askServer(promote, {sheetId: sheet.id, name}, waiting));
    tell(`Saved ${name.trim()}, with ${counted(recordCount, 'record')}.`);
    setTyped(undefined);
    onSaved();
  }
  return (
    <form
      className="card padded stack"
      onSubmit={event => {
        event.preventDefault();
        void attempt(save);
      }}
    >
      <h2>Promote the sheet to a version</h2>
      <StillPending />
      <div className="step-fields">
        <TextField label="Version name" required value={name} onChange={event => setTyped(event.target.value)} />
        <Button type="submit" look="primary" disabled={busy || readOnly !== null}>
          Promote
        </Button>
      </div>
      <Problem>{problem}</Problem>
      {busy && <Working share={share}>Saving… It goes on if you leave.</Working>}
      <p className="muted">{readOnly ?? 'A version never changes. The working sheet goes on as it is.'}</p>
    </form>
  );
}

export function PromotePage(): ReactNode {
  const {sheet} = useSheet();
  const linkTo = useStepLink();
  const [versions] = useQuery(queries.versions.ofSheet({sheetId: sheet.id}));
  const [chosen, choose] = useState<{from: string; to: string}>();
  const {from, to} = chosen ?? {from: versions[0]?.id ?? '', to: ''};
  const options = versions.map(({id, number, name}) => ({value: id, label: `${number} · ${name}`}));
  const isLatest = to === '' && from === (versions[0]?.id ?? '');
  return (
    <div className="step-panes promote">
      <section className="step-pane stack">
        <div className="row">
          <h2 className="grow">
            {isLatest ? `Accepted or changed since ${versions[0]?.name ?? 'the import'}` : 'Differences'}
          </h2>
          <Link className="button" href={linkTo('')}>
            Show the grid
          </Link>
        </div>
        <div className="step-fields">
          <SelectField
            label="From"
            value={from}
            options={[...options, {value: '', label: 'The imported values'}]}
            onChange={id => choose({from: id, to})}
          />
          <SelectField
            label="To"
            value={to}
            options={[{value: '', label: 'The working sheet'}, ...options]}
            onChange={id => choose({from, to: id})}
          />
        </div>
        <CellChanges key={`${from} ${to}`} fromVersionId={from || undefined} toVersionId={to || undefined} />
      </section>
      <section className="step-pane stack">
        <PromoteForm number={versions.length + 1} onSaved={() => choose(undefined)} />
        <h2>Versions</h2>
        <VersionList versions={versions} onCompare={id => choose({from: id, to: ''})} />
      </section>
    </div>
  );
}
