import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {counted} from '../../zero-schema/core/words.ts';
import {queries} from '../../zero-schema/queries.ts';
import type {RowOf} from '../../zero-schema/schema.ts';
import type {Audience} from '../../zero-schema/sources/model.ts';
import {countProblems} from '../../zero-schema/sources/model.ts';
import type {DraftReport} from '../../zero-schema/sources/output-verbs.ts';
import {allSections} from '../../zero-schema/sources/ranking.ts';
import type {Pool} from '../../zero-schema/sources/source.ts';
import {checkDraft, draftSection} from '../../zero-schema/sources/verbs.ts';
import {askServer} from '../core/sync/api.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {Chip} from '../core/widgets/chip.tsx';
import {Problem, SelectField, TextField} from '../core/widgets/field.tsx';
import {Ago} from '../core/widgets/time.tsx';
import {tell} from '../core/widgets/toasts.tsx';
import {useTask} from '../core/widgets/use-task.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {DraftProblems} from './draft-problems.tsx';
import {usePool, useSources} from './use-sources.ts';
import {useStoredDraft} from './use-stored-draft.ts';

const READERS = [
  {value: 'external', label: 'People outside: internal sources are barred'},
  {value: 'internal', label: 'Colleagues: any source in the corpus will do'},
] as const;

function CheckForm({pool, audience}: {pool: Pool; audience: Audience}): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {busy, problem, attempt} = useTask();
  const stored = useStoredDraft(pool);
  // A viewer can check a text too, but it is not kept.
  const [scratch, setScratch] = useState<string>();
  const text = scratch ?? stored.text;
  const [checked, setChecked] = useState<DraftReport & {of: string}>();
  const asked = `${audience} ${text}`;
  const check = async (): Promise<void> =>
    setChecked({...(await askServer(checkDraft, {sheetId: sheet.id, text, audience})), of: asked});
  return (
    <section className="stack" aria-label="Check a draft">
      <h2>Check a draft</h2>
      <textarea
        className="input"
        rows={9}
        aria-label="Draft"
        placeholder="Paste Markdown that cites by link, footnote or source id"
        value={text}
        onChange={event => (readOnly ? setScratch : stored.type)(event.target.value)}
      />
      {scratch !== undefined && <p className="muted">You cannot edit this pool, so your text is not kept.</p>}
      {stored.problem && (
        <div className="row">
          <Problem>{stored.problem} Your text is not saved.</Problem>
          <Button onClick={stored.keepMine}>Save mine</Button>
          <Button onClick={stored.takeTheirs}>Show the saved one</Button>
        </div>
      )}
      <div className="row">
        <Button look="primary" disabled={busy || !text.trim()} onClick={() => attempt(check)}>
          Check the draft
        </Button>
        <span role="status">
          {checked &&
            `${counted(checked.citations, 'citation')} and ${counted(checked.quotations, 'quotation')} checked: ${counted(countProblems(checked.findings), 'problem')}.`}
        </span>
        {checked && checked.of !== asked && <Chip tone="amber">Changed since</Chip>}
      </div>
      <Problem>{problem}</Problem>
      {checked && <DraftProblems findings={checked.findings} />}
    </section>
  );
}

function Draft({draft: {section, status, text, findings, createdAt}}: {draft: RowOf<'sourceDrafts'>}): ReactNode {
  return (
    <article className="card padded stack">
      <div className="row">
        <h3>{section || 'Overview'}</h3>
        <span className="muted grow">
          by the model, <Ago time={createdAt} />
        </span>
        {status === 'writing' && <Chip tone="blue">Writing…</Chip>}
        {status === 'written' && (
          <>
            <Chip tone={countProblems(findings) > 0 ? 'amber' : 'green'}>
              {counted(countProblems(findings), 'problem')}
            </Chip>
            <Button onClick={() => navigator.clipboard.writeText(text).then(() => tell('Copied as Markdown.'))}>
              Copy
            </Button>
          </>
        )}
      </div>
      <p className={status === 'failed' ? 'problem' : 'page-text'}>{text}</p>
      {findings.length > 0 && <DraftProblems findings={findings} />}
    </article>
  );
}

function DraftForm({audience}: {audience: Audience}): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [drafts] = useQuery(queries.sources.drafts({sheetId: sheet.id}));
  const sections = allSections(usePool()?.sections ?? [], useSources());
  const [section, setSection] = useState('');
  const [brief, setBrief] = useState('');
  const write = (): Promise<unknown> =>
    call(draftSection, {sheetId: sheet.id, section: section || undefined, brief, audience});
  return (
    <section className="stack" aria-label="Draft a section">
      <h2>Draft a section</h2>
      <p className="muted">
        The model is sent the corpus and nothing else, and has no tools. Each draft is checked as above.
      </p>
      <div className="row draft-form">
        <SelectField
          label="Section"
          value={section}
          options={[{value: '', label: 'The whole corpus'}, ...sections.map(name => ({value: name, label: name}))]}
          onChange={setSection}
        />
        <TextField label="What it should cover" value={brief} onChange={event => setBrief(event.target.value)} />
        <Button disabled={busy || readOnly !== null} onClick={() => attempt(write)}>
          Write it, 1 credit
        </Button>
      </div>
      <Problem>{problem}</Problem>
      {drafts.map(draft => (
        <Draft key={draft.id} draft={draft} />
      ))}
    </section>
  );
}

export function DraftPage(): ReactNode {
  const [audience, setAudience] = useState<Audience>('external');
  const pool = usePool();
  return (
    <div className="page stack pool-page" style={{gap: 24}}>
      <SelectField label="Who will read it" value={audience} options={READERS} onChange={setAudience} />
      {pool && <CheckForm pool={pool} audience={audience} />}
      <DraftForm audience={audience} />
    </div>
  );
}
