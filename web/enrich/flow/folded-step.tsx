import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {counted} from '../../../zero-schema/core/words.ts';
import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import type {Filter, Status} from '../../../zero-schema/sheets/filters/filter.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useStepLink} from '../../sheets/records/step-link.ts';
import {useCount} from '../../sheets/records/use-count.ts';

function RowsLink({status, words}: {status: Status; words: string}): ReactNode {
  const open = useSheet();
  const linkTo = useStepLink();
  const bundleKey = open.bundle.key;
  const filter: Filter = [{kind: 'status', bundleKey, is: status}];
  const count = useCount(filter);
  if (count === undefined) return null;
  const text = `${counted(count, 'row')} ${words}`;
  if (count === 0) return <span className="muted">{text}</span>;
  return (
    <Link className="button" href={linkTo('', bundleKey, filter)}>
      {text}
    </Link>
  );
}

/** Steps 3 and 4 while the work is a pack's, which has them on the row. */
export function FoldedStep({screen}: {screen: 'request' | 'responses'}): ReactNode {
  const {bundle, packs, view} = useSheet();
  const linkTo = useStepLink();
  const isRequest = screen === 'request';
  function openRow(): void {
    const recordId = view.cursor.get()?.recordId ?? view.shown.get().idAt(0);
    if (recordId) view.open.set({recordId, tab: isRequest ? 'request' : undefined});
  }
  return (
    <div className="page step-page stack">
      <section className="card padded stack">
        <h2>
          For {bundle.name}, {isRequest ? 'requests' : 'results'} are reviewed on the row
        </h2>
        <p className="muted">
          {isRequest
            ? 'On a connector’s cell, P shows the exact request and its cost, and F fires it.'
            : 'What a connector finds opens under its row. A accepts, X discards and R shows the receipt.'}
        </p>
        <div className="row wrap">
          <Link className="button primary" href={linkTo('')} onClick={openRow}>
            {isRequest ? 'Preview a request' : 'Open the records'}
          </Link>
          <RowsLink status={isRequest ? 'missing' : 'review'} words={isRequest ? 'to fill' : 'to review'} />
          {!isRequest && <RowsLink status="errors" words="with errors" />}
        </div>
      </section>
      <section className="card padded stack">
        <h2>A prompt has this step to itself</h2>
        <p className="muted">A prompt asks a language model about each record, and fills one column or several.</p>
        <div className="row wrap">
          <Link className="button" href={linkTo('compose', null)}>
            Write a prompt
          </Link>
          {packs.filter(isPromptPack).map(({key, name}) => (
            <Link key={key} className="button" href={linkTo(screen, key)}>
              {name}
            </Link>
          ))}
        </div>
      </section>
    </div>
  );
}
