import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import type {CardShown} from '../../../zero-schema/automation/chat/tables.ts';
import {answerCard} from '../../../zero-schema/automation/chat/verbs.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {type Batch, countWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import type {CellChanges} from '../../../zero-schema/sheets/records/cell-changes.ts';
import {findVerb} from '../../../zero-schema/verbs.ts';
import {useMembers, useNameOf} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {countFilter} from '../../enrich/batches/batch-counts.tsx';
import {BATCH_STATUSES} from '../../enrich/batches/history-dialog.tsx';
import {Pairs} from '../../enrich/fires/request-text.tsx';
import {conditionWords} from '../../sheets/filters/condition-words.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {cardDetails} from './card-details.ts';

type Card = RowOf<'chatCards'>;

const STATES: Record<Card['state'], [words: string, tone: Tone]> = {
  proposed: ['Proposed', 'amber'],
  done: ['Done', 'green'],
  refused: ['Refused', 'red'],
  declined: ['Declined', 'grey'],
};

function Changes({changes: {cells, examples}, title, goesOn}: CardShown & {changes: CellChanges}): ReactNode {
  const more = cells - examples.length;
  return (
    <>
      {examples.map(({name, column, before, after}, at) => (
        <p key={at} className="chat-change">
          {(cells > 1 || !title.includes(name)) && <span className="muted">{`${column} of ${name}: `}</span>}
          {before ? <del>{before}</del> : <span className="muted">empty</span>} →{' '}
          {after ? <ins>{after}</ins> : <span className="muted">empty</span>}
        </p>
      ))}
      {more > 0 && <p className="muted">{`And ${goesOn ? 'at least ' : ''}${counted(more, 'more cell')}.`}</p>}
    </>
  );
}

function Details({card}: {card: Card}): ReactNode {
  const {sheet, columns} = useSheet();
  const nameOf = useNameOf();
  const members = useMembers();
  const pairs = cardDetails(card.args, Boolean(card.shown?.changes?.cells), {
    filter: filter => filter.map(condition => conditionWords(condition, columns, nameOf)).join(' · '),
    name: id => [sheet, ...columns, ...members].find(each => each.id === id)?.name ?? id,
  });
  const unsaid = pairs.filter(([, words]) => !card.shown?.title.includes(words));
  return unsaid.length > 0 && <Pairs pairs={unsaid} />;
}

function FireSummary({batch}: {batch: Batch}): ReactNode {
  const first = (['errors', 'found', 'nothing'] as const).find(count => batch[count] > 0) ?? 'found';
  const query = new URLSearchParams({
    pack: batch.bundleKey,
    filter: JSON.stringify(countFilter(batch, batch.found ? 'found' : first)),
  });
  return (
    <p>
      {countWords(batch)}. <Link href={`/sheets/${batch.sheetId}?${query}`}>See its rows</Link>
    </p>
  );
}

export function ChatCard({card}: {card: Card}): ReactNode {
  const sheet = useSheet();
  const {act} = useVerbs();
  const {busy, attempt} = useTask();
  const [batch] = useQuery(card.batchId ? queries.chat.batch({batchId: card.batchId}) : undefined);
  const [words, tone] = batch ? BATCH_STATUSES[batch.status] : STATES[card.state];
  const {shown, state, note} = card;
  const title = shown?.title ?? (state === 'refused' ? 'That cannot be done' : findVerb(card.verb)?.description);
  const answer = (confirm: boolean): unknown => attempt(() => act(answerCard, {cardId: card.id, confirm}));
  return (
    <article className="card stack tight chat-card" aria-label={title}>
      <p className="row">
        <strong className="grow">{title}</strong>
        <Chip tone={tone}>{words}</Chip>
      </p>
      {shown?.changes && state !== 'refused' && <Changes {...shown} changes={shown.changes} />}
      {state === 'proposed' && <Details card={card} />}
      {note && <p className={`chat-note ${state === 'refused' ? 'problem' : 'muted'}`}>{note}</p>}
      {batch && <FireSummary batch={batch} />}
      {state === 'proposed' && (
        <div className="row">
          <Button look="primary" disabled={busy || sheet.readOnly !== null} onClick={() => answer(true)}>
            Confirm
          </Button>
          <Button onClick={() => answer(false)}>Decline</Button>
          <span className="grow muted">{shown?.cost}</span>
        </div>
      )}
    </article>
  );
}
