import {Check, X} from 'lucide-react';
import {type ComponentProps, type ReactNode, useState} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {waitingIn} from '../../../zero-schema/sheets/filters/status.ts';
import {isFilled, isMissing} from '../../../zero-schema/sheets/records/cell.ts';
import {failureAmong, isLive, type Suggestion} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {suggestionIn} from '../../../zero-schema/sheets/targets/suggestion.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {once} from '../../core/widgets/button.tsx';
import {chipLook} from '../../enrich/fires/chip-words.ts';
import {openEvidence} from '../../enrich/fires/next-suggestion.ts';
import {type PackRow, packRow} from '../../enrich/fires/pack-row.ts';
import {DataCell} from '../../sheets/grid/data-cell.tsx';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {packOfCell} from './cell-pack.ts';

function Suggested({at, suggestion: {itemId, value, confidence}}: {at: PackRow; suggestion: Suggestion}): ReactNode {
  const sheet = useSheet();
  const {act} = useVerbs();
  // Its item has not synced, so the verb cannot be predicted. This shows the decision until the server has made it.
  const [sent, setSent] = useState<typeof accept | typeof discard>();
  const text = /^https?:\/\/\S+$/.test(value) ? shortUrl(value) : value.replace(/\s+/g, ' ');
  if (sent) return sent === accept ? <span className="clip">{text}</span> : <span className="muted">—</span>;

  const decide = (verb: typeof accept | typeof discard) =>
    once(async () => {
      const aim = {itemId, saw: 'pending' as const};
      setSent(verb);
      await (verb === accept ? act(accept, aim) : act(discard, aim));
      setSent(undefined);
    });
  const open = (): void => openEvidence(sheet, {recordId: at.row.id, pack: at.pack});
  return (
    <>
      <button
        type="button"
        className="suggestion-mark"
        tabIndex={-1}
        aria-label="Suggestion: show its evidence"
        title="Show its evidence (Enter)"
        onClick={open}
      >
        ?
      </button>
      <span className="clip suggestion" title={`${text}\nConfidence ${confidence}`}>
        {text}
      </span>
      {sheet.readOnly === null && (
        <span className="suggestion-actions">
          <button
            type="button"
            className="button primary"
            tabIndex={-1}
            aria-label="Accept"
            title="Accept"
            onClick={decide(accept)}
          >
            <Check size={13} />
          </button>
          <button
            type="button"
            className="button"
            tabIndex={-1}
            aria-label="Discard"
            title="Discard"
            onClick={decide(discard)}
          >
            <X size={13} />
          </button>
        </span>
      )}
    </>
  );
}

/** Why an empty cell that has been looked for is still empty. */
function Outcome({at: {state, stale}}: {at: PackRow}): ReactNode {
  const chips = Object.values(state.chips).filter(({status}) => status !== 'cancelled');
  if (chips.some(({status}) => isLive(status))) return <span className="muted">Looking…</span>;
  if (stale || chips.length === 0) return <span className="muted">—</span>;
  const failed = failureAmong(chips);
  if (failed) return <span className="problem clip">{chipLook(failed, 0).words}</span>;
  return <span className="muted">{state.counts.discarded > 0 ? 'Discarded' : 'None found'}</span>;
}

/** A cell that a pack fills: its value or, until it has one, the best suggestion. */
export function FilledCell({packs, ...cell}: ComponentProps<typeof DataCell> & {packs: readonly Pack[]}): ReactNode {
  const sheet = useSheet();
  const row = useRow(cell.data?.recordId);
  const pack = row && packOfCell(packs, row);
  if (!row || !pack) return null;
  const at = packRow(sheet, pack, row);
  const suggestion = suggestionIn(pack, row.record, at.binding, at.state);
  if (!suggestion) return isMissing(row.record, cell.own.id) ? <Outcome at={at} /> : <DataCell {...cell} />;
  const hasText = isFilled(row.record, cell.own.id);
  if (pack.shape === 'single' && !isPromptPack(pack) && !hasText) {
    return <Suggested key={`${row.id} ${suggestion.itemId}`} at={at} suggestion={suggestion} />;
  }
  // Stories and a model's answers have to be read, and what somebody wrote stays in sight.
  return (
    <>
      <button
        type="button"
        className="chip blue"
        tabIndex={-1}
        onClick={() => openEvidence(sheet, {recordId: row.id, pack})}
      >
        {figure(waitingIn(pack, row.record, at.binding, at.state).pending)} to review
      </button>
      {hasText && <DataCell {...cell} />}
    </>
  );
}
