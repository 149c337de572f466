import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Channels, DigestPreview} from '../../../zero-schema/review/digests/digest.ts';
import {createDigest, previewDigest, sendDigest} from '../../../zero-schema/review/digests/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved, useVerbs} from '../../core/sync/use-verbs.ts';
import {Choice, Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {messageOf} from '../../core/widgets/format.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSettled} from '../../enrich/packs/use-settled.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useSavedViews} from '../../sheets/views/use-saved-views.ts';
import {DocumentFrame, ownTimeZone} from '../documents/document-frame.tsx';
import {SaveButtons, saveDigest} from './save-buttons.tsx';
import {SendForm} from './send-form.tsx';
import {NO_WRITING, useWriting} from './use-writing.ts';

/** No id has a space. */
const [WHOLE_SHEET, ON_SCREEN] = ['whole sheet', 'on screen'];

function Totals({preview: {entries, organisations, unchecked, waiting}}: {preview: DigestPreview}): ReactNode {
  return (
    <p role="status">
      {entries > 0 ? (
        <strong>
          {counted(entries, 'update')} from {counted(organisations, 'organisation')}.
        </strong>
      ) : (
        'Nothing to tell yet. Accept stories and changes in What’s new, or choose an earlier date.'
      )}
      {unchecked > 0 && ` Left out: ${counted(unchecked, 'update')} that only a rule has kept.`}
      {waiting > 0 && ` ${counted(waiting, 'more waits', 'more wait')} for the next digest.`}
    </p>
  );
}

type NewDigestProps = {channels: Channels; onChannelsChange(): void; onMade(digestId: string): void};

export function NewDigest({channels, onChannelsChange, onMade}: NewDigestProps): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {views, active, isChanged, definition} = useSavedViews();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [writing, write] = useWriting(sheet.id);
  const [chosen, choose] = useState<string>();
  const [since, setSince] = useState('');
  const [notes, setNotes] = useState(false);
  const isFiltered = definition.filter.length > 0;
  const of = chosen ?? (active && !isChanged ? active.id : isFiltered ? ON_SCREEN : WHOLE_SHEET);
  const choices = {
    sheetId: sheet.id,
    ...(of === ON_SCREEN ? {filter: definition.filter} : of !== WHOLE_SHEET && {viewId: of}),
    keptSince: since ? Math.max(0, new Date(`${since}T00:00`).getTime()) || 0 : undefined,
    notes,
    timeZone: ownTimeZone(),
  };
  const isSaved = useSelected(unsaved, count => count === 0);
  const settled = useSettled(writing);
  const preview = useRead(previewDigest, isSaved ? {...choices, ...settled} : null);
  const disabled = busy || readOnly !== null || preview.loading || !preview.result?.entries;

  /** Once it is made, the digest is there to be sent again even if this first use of it fails. */
  const makeAnd = (deliver: (digestId: string) => Promise<unknown>): Promise<void> =>
    attempt(async () => {
      const {digestId} = await call(createDigest, {...choices, ...writing, seen: preview.result?.seen}).catch(
        preview.again,
      );
      await deliver(digestId).catch(error => complain(messageOf(error)));
      write(NO_WRITING);
      onMade(digestId);
    });

  const options = [
    {value: WHOLE_SHEET, label: 'The whole sheet'},
    ...(isFiltered ? [{value: ON_SCREEN, label: 'The table’s filter'}] : []),
    ...views.map(({id, name}) => ({value: id, label: name})),
  ];
  return (
    <div className="digest">
      <div className="stack">
        <h2>A new digest</h2>
        <div className="digest-dates">
          <SelectField label="Organisations" value={of} options={options} onChange={choose} />
          <TextField
            label="Kept since (optional)"
            type="date"
            value={since}
            onChange={({target}) => setSince(target.value)}
          />
        </div>
        {!since && <p className="muted">It holds what you have kept since the last digest of these organisations.</p>}
        {preview.result && <Totals preview={preview.result} />}
        <TextField
          label="Title"
          placeholder={preview.result?.title}
          value={writing.title}
          onChange={({target}) => write({title: target.value})}
        />
        <label className="field">
          <span>Introduction</span>
          <textarea
            className="input"
            rows={4}
            value={writing.introduction}
            onChange={({target}) => write({introduction: target.value})}
          />
        </label>
        <Choice checked={notes} onChange={({target}) => setNotes(target.checked)}>
          Include our notes on each update
        </Choice>
        <Problem>{problem ?? preview.problem}</Problem>
        {readOnly !== null && <p className="muted">{readOnly}</p>}
        <SendForm
          key={of}
          title={writing.title || (preview.result?.title ?? '')}
          channels={channels}
          usual={preview.result?.lastRecipients}
          disabled={disabled}
          onSend={sending => makeAnd(digestId => call(sendDigest, {digestId, ...sending}))}
          onChannelsChange={onChannelsChange}
        />
        <SaveButtons disabled={disabled} onSave={format => makeAnd(digestId => saveDigest(digestId, format))} />
      </div>
      <DocumentFrame html={preview.result?.html} />
    </div>
  );
}
