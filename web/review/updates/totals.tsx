import {type ReactNode, useState} from 'react';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Board} from '../../../zero-schema/review/updates/board.ts';
import {listUnchecked} from '../../../zero-schema/review/updates/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {OutsideLink} from '../../core/widgets/outside-link.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {useLatestCheck} from './use-check.ts';

/** A reason may begin with the address, which stands beside it as a link. */
const withoutAddress = (reason: string, url: string | null): string =>
  url && reason.startsWith(`${shortUrl(url)} `) ? reason.slice(shortUrl(url).length) : reason;

function UncheckedDialog({onClose}: {onClose(): void}): ReactNode {
  const [{filter}] = useViewState();
  const {result = [], problem} = useRead(listUnchecked, {sheetId: useSheet().sheet.id, filter});
  return (
    <Dialog title="Could not be checked" width={720} onClose={onClose}>
      <p className="muted">
        Nothing is known about these pages. The next check compares them with their last good read.
      </p>
      <Problem>{problem}</Problem>
      <ul className="unchecked">
        {result.map(({recordId, name, problems}) => (
          <li key={recordId}>
            <strong>{name}</strong>
            <div>
              {problems.map(({url, reason}) => (
                <p key={url ?? reason}>
                  {url && <OutsideLink url={url} />} <span className="muted">{withoutAddress(reason, url)}</span>
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function Totals({board: {counts, totals}, onEarlier}: {board: Board; onEarlier(): void}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const check = useLatestCheck();
  const {withNews, nothingNew, unchecked, notYet} = totals;
  const silent = Object.entries(check?.silent ?? {}).map(([service, rows]) => `${service} (${figure(rows)})`);
  return (
    <div className="update-totals" role="status" aria-label="Totals">
      <h2>
        {counts.new > 0 ? `${figure(counts.new)} new at ${counted(withNews, 'organisation')}.` : 'No new updates.'}
      </h2>{' '}
      {nothingNew > 0 && <span className="muted">Nothing new at {figure(nothingNew)}. </span>}
      {notYet > 0 && <span className="muted">{figure(notYet)} not checked in this period. </span>}
      {unchecked > 0 && (
        <button type="button" className="link" onClick={() => setOpen(true)}>
          {figure(unchecked)} could not be checked.
        </button>
      )}{' '}
      {counts.earlier > 0 && (
        <button type="button" className="link" onClick={onEarlier}>
          {figure(counts.earlier)} undecided from before.
        </button>
      )}
      {silent.length > 0 && <p className="muted">Stories may be missing. No answer from {silent.join(', ')}.</p>}
      {isOpen && <UncheckedDialog onClose={() => setOpen(false)} />}
    </div>
  );
}
