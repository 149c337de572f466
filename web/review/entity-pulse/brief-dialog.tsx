import {type ReactNode, useState} from 'react';
import type {Brief} from '../../../zero-schema/review/entity-pulse/brief.ts';
import {setBrief} from '../../../zero-schema/review/entity-pulse/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Choice} from '../../core/widgets/field.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useFireBundle} from './use-fire-bundle.ts';

const LEVELS = [
  ['fire', 'Re-fire this category with it, for the new run alone'],
  ['sheet', 'Use it for this sheet'],
  ['bundle', 'Use it for every sheet that has no brief of its own'],
] as const;

const SOURCES = {fire: 'given for this run', sheet: 'set for this sheet', bundle: 'set for the bundle'};

export function BriefDialog({at, brief, onClose}: {at: PackRow; brief: Brief; onClose(): void}): ReactNode {
  const {sheet, bundle, readOnly} = useSheet();
  const {act} = useVerbs();
  const fire = useFireBundle();
  const [text, setText] = useState(brief.text);
  const [level, setLevel] = useState<Brief['from']>('sheet');
  const save = (sheetId: string | undefined, given: string | null): unknown =>
    act(setBrief, {sheetId, bundleKey: bundle.key, text: given});
  return (
    <Confirm
      title="Brief"
      action={level === 'fire' ? 'Re-fire with this brief' : 'Save'}
      disabled={readOnly !== null || (level === 'fire' && !text.trim())}
      onConfirm={() =>
        level === 'fire' ? fire(at.row, at.pack, text) : save(level === 'sheet' ? sheet.id : undefined, text)
      }
      onClose={onClose}
    >
      <label className="field">
        <span>What makes an item relevant ({SOURCES[brief.from]})</span>
        <textarea
          className="input"
          rows={4}
          maxLength={2000}
          value={text}
          onChange={event => setText(event.target.value)}
        />
      </label>
      <p className="muted">
        Words after “not” or “exclude” count against an item. Items already found keep their scores.{' '}
        {brief.from === 'sheet' && readOnly === null && (
          <button
            type="button"
            className="link"
            onClick={() => {
              save(sheet.id, null);
              onClose();
            }}
          >
            Go back to the bundle’s brief
          </button>
        )}
      </p>
      <fieldset className="stack tight" aria-label="Where it applies">
        {LEVELS.map(([name, label]) => (
          <Choice key={name} type="radio" name="level" checked={name === level} onChange={() => setLevel(name)}>
            {label}
          </Choice>
        ))}
      </fieldset>
    </Confirm>
  );
}
