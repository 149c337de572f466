import {type ReactNode, useState} from 'react';
import {type SourceVerdict, VERDICTS} from '../../zero-schema/sources/model.ts';
import {fieldText, inCorpus, isVerified, type Source} from '../../zero-schema/sources/source.ts';
import {overrideVerdict, rejectSource} from '../../zero-schema/sources/verbs.ts';
import {useNameOf} from '../core/accounts/use-members.ts';
import {useVerbs} from '../core/sync/use-verbs.ts';
import {Button} from '../core/widgets/button.tsx';
import {OutsideLink} from '../core/widgets/outside-link.tsx';
import {takeFocus} from '../core/widgets/take-focus.ts';
import {CAUSE_WORDS} from '../enrich/fires/chip-words.ts';
import {useSheet} from '../sheets/records/sheet-context.ts';
import {LookChip, VERDICT_LOOKS, verdictLook} from './chips.tsx';
import {useSourceActions} from './use-source-actions.ts';

function NoteForm({source, isRejection}: {source: Source; isRejection: boolean}): ReactNode {
  const {act} = useVerbs();
  const {show} = useSourceActions();
  const [note, setNote] = useState('');
  const [verdict, setVerdict] = useState<SourceVerdict | ''>(source.override?.verdict ?? 'verified-accessible');
  const recordId = source.id;
  return (
    <form
      className="row"
      onSubmit={event => {
        event.preventDefault();
        if (isRejection) void act(rejectSource, {recordId, note});
        else void act(overrideVerdict, {recordId, note, verdict: verdict || null});
        show(source, undefined);
      }}
    >
      {!isRejection && (
        <select
          className="input"
          aria-label="My verdict"
          value={verdict}
          onChange={event => setVerdict(event.target.value as SourceVerdict)}
        >
          {VERDICTS.map(each => (
            <option key={each} value={each}>
              {VERDICT_LOOKS[each].words}
            </option>
          ))}
          {source.override && <option value="">As checked</option>}
        </select>
      )}
      <input
        ref={takeFocus}
        className="input grow"
        aria-label="Why"
        placeholder={isRejection ? 'Why? Later searches and imports will show this' : 'What did you see?'}
        value={note}
        onChange={event => setNote(event.target.value)}
        onKeyDown={event => event.key === 'Escape' && show(source, undefined)}
      />
      <Button type="submit" look="primary" hint="↵">
        {isRejection ? 'Reject' : 'Set verdict'}
      </Button>
      <Button onClick={() => show(source, undefined)}>Cancel</Button>
    </form>
  );
}

function Actions({source}: {source: Source}): ReactNode {
  const actions = useSourceActions();
  const {status, verdict} = source;
  const isOpen = status === 'candidate';
  const isLost = verdict === 'dead' || verdict === 'title-swapped';
  const buttons: [shown: boolean, label: string, hint: string | undefined, run: (source: Source) => unknown][] = [
    [isOpen && isVerified(source), 'Add to corpus', 'A', actions.promote],
    [verdict === 'dead', 'Wayback copy', '⇧S', actions.findCopy],
    [isLost, 'Search for its title', 'S', actions.searchTitle],
    [true, verdict === 'unchecked' ? 'Retry' : 'Check again', 'V', actions.validate],
    [status !== 'rejected', 'Reject…', 'X', () => actions.show(source, 'reject')],
    [!isOpen, 'Decide again', 'U', actions.reopen],
    [true, 'My verdict…', '⇧V', () => actions.show(source, 'override')],
    [status !== 'archived', 'Archive', '⇧X', actions.archive],
    [true, 'Delete', undefined, actions.remove],
  ];
  return (
    <div className="row wrap">
      {buttons
        .filter(([shown]) => shown)
        .map(([, label, hint, run], index) => (
          <Button
            key={label}
            look={index === 0 && isOpen ? 'primary' : undefined}
            hint={hint}
            onClick={() => run(source)}
          >
            {label}
          </Button>
        ))}
    </div>
  );
}

function remarksOn(source: Source, nameOf: (userId: string | null) => string): string[] {
  const {gate, ruling, override, decision, status} = source;
  return [
    override &&
      `${nameOf(override.by)} set this verdict.${ruling ? ` The check said ${ruling.verdict}: ${ruling.reason}` : ''}`,
    ruling?.cause &&
      ruling.verdict !== 'unchecked' &&
      `The latest check proved nothing (${CAUSE_WORDS[ruling.cause].toLowerCase()}), so this verdict stands.`,
    decision && `${nameOf(decision.by)} ${status} it${decision.note ? `: ${decision.note}` : '.'}`,
    status === 'promoted' && !inCorpus(source) && 'It is out of the corpus until it is verified again.',
    gate.flag,
    gate.origin === 'ai-take' &&
      'Only the AI’s prose names it, not its source list, so it joins the corpus only if you add it by itself.',
  ].flatMap(remark => remark || []);
}

export function SourceCard({source, form}: {source: Source; form: string | undefined}): ReactNode {
  const {readOnly} = useSheet();
  const {record, label, url, reason} = source;
  const claimed = fieldText(record, 'claimed');
  const remarks = remarksOn(source, useNameOf());
  return (
    <div className="stack results-main">
      <div className="card stack tight source-card">
        <h2>{label}</h2>
        <p className="clip muted">
          <OutsideLink url={url} />
          {[fieldText(record, 'publisher'), fieldText(record, 'published')].map(text => text && ` · ${text}`).join('')}
        </p>
        {claimed && claimed !== label && <p className="muted">Claimed to be “{claimed}”</p>}
        <p>
          <LookChip look={verdictLook(source)} /> {reason}
        </p>
        {remarks.map(remark => (
          <p key={remark}>{remark}</p>
        ))}
      </div>
      {readOnly === null &&
        (form === 'reject' || form === 'override' ? (
          <NoteForm key={form} source={source} isRejection={form === 'reject'} />
        ) : (
          <Actions source={source} />
        ))}
    </div>
  );
}
