import {type KeyboardEvent, type ReactNode, useState} from 'react';
import type {Candidate} from '../../../zero-schema/enrich/registers/register.ts';
import {pickMatch} from '../../../zero-schema/enrich/registers/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {placeWords, SideBySide} from './comparison.tsx';
import {useSearch} from './use-search.ts';

/** `seen` is what the record's match cell held when the search was opened. */
export type Searched = {registerId: string; packKey: string; recordId: string; name: string; seen: string};

export function SearchDialog({registerId, name, onClose, ...aim}: Searched & {onClose(): void}): ReactNode {
  const [typed, setTyped] = useState(name.slice(0, 400));
  const [chosenId, setChosenId] = useState<string>();
  const {candidates, problem, isCurrent} = useSearch(registerId, typed, aim.recordId);
  const task = useTask();
  const {call} = useVerbs();
  const at = Math.max(
    0,
    candidates.findIndex(({id}) => id === chosenId),
  );
  const chosen: Candidate | undefined = candidates[at];
  const canMatch = chosen && isCurrent && !task.busy;

  function move(event: KeyboardEvent): void {
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (!step) return;
    event.preventDefault();
    setChosenId((candidates[at + step] ?? chosen)?.id);
  }

  return (
    <Dialog title={`Search the register for ${name}`} width={980} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          if (canMatch) void task.attempt(() => call(pickMatch, {...aim, id: chosen.id}).then(onClose));
        }}
      >
        <input
          className="input"
          aria-label="Name, number or website"
          placeholder="A name, a number or a website. Add a town after a comma."
          maxLength={400}
          value={typed}
          onKeyDown={move}
          onChange={({target}) => {
            setTyped(target.value);
            setChosenId(undefined);
          }}
        />
        <Problem>{problem ?? task.problem}</Problem>
        <div className="register-search" aria-busy={!isCurrent}>
          <div>
            {typed.trim() && isCurrent && !problem && !chosen && (
              <p className="muted">Nothing in this register is like that.</p>
            )}
            {candidates.map(candidate => (
              <button
                key={candidate.id}
                type="button"
                aria-pressed={candidate === chosen}
                onClick={() => setChosenId(candidate.id)}
              >
                <span className="clip">{candidate.name}</span>
                <span className="clip muted">{placeWords(candidate)}</span>
              </button>
            ))}
          </div>
          <div aria-live="polite">{chosen && <SideBySide candidate={chosen} />}</div>
        </div>
        <div className="row end">
          <span className="muted grow">
            <kbd>↑</kbd> <kbd>↓</kbd> choose
          </span>
          <Button hint="Esc" onClick={onClose}>
            Cancel
          </Button>
          <Button look="primary" type="submit" hint="Enter" disabled={!canMatch}>
            Match
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
