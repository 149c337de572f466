import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {Link} from 'wouter';
import {answerCard} from '../../../zero-schema/automation/chat/verbs.ts';
import {type Batch, countWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {RowOf} from '../../../zero-schema/schema.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {findVerb} from '../../../zero-schema/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {countFilter} from '../../enrich/batches/batch-counts.tsx';
import {BATCH_STATUSES} from '../../enrich/batches/history-dialog.tsx';
import {Pairs} from '../../enrich/fires/request-text.tsx';
import type {OpenSheet} from '../../sheets/records/open-sheet.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

type Card = RowOf<'chatCards'>;

const STATES: Record<Card['state'], [words: string, tone: Tone]> = {
  proposed: ['Proposed', 'amber'],
  done: ['Done', 'green'],
  refused: ['Refused', 'red'],
  declined: ['Declined', 'grey'],
};

/** An argument as a person can judge it: the name of a record, column or sheet in place of its id. */
function argumentWords(open: OpenSheet, value: unknown): string {
  const {sheet, columns, store} = open;
  if (Array.isArray(value)) return value.map(part => argumentWords(open, part)).join(', ') || 'none';
  if (typeof value !== 'string') return JSON.stringify(value);
  const row = store.get(value);
  if (row) return recordName(sheet, row.record);
  return [sheet, ...columns].find(({id}) => id === value)?.name ?? value;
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
  const {seen: _mark, ...args} = card.args;
  const answer = (confirm: boolean): unknown => attempt(() => act(answerCard, {cardId: card.id, confirm}));
  return (
    <article className="card stack tight chat-card" aria-label={card.verb}>
      <p className="row">
        <code className="grow">{card.verb}</code>
        <Chip tone={tone}>{words}</Chip>
      </p>
      {card.state === 'proposed' && (
        <>
          <p>{findVerb(card.verb)?.description}</p>
          <Pairs
            pairs={Object.entries(args).map(([name, value]) => [
              name.replace(/Id(s?)$/, '$1'),
              argumentWords(sheet, value),
            ])}
          />
        </>
      )}
      <p className={card.state === 'refused' ? 'problem' : 'muted'}>{card.note}</p>
      {batch && <FireSummary batch={batch} />}
      {card.state === 'proposed' && (
        <div className="row">
          <Button look="primary" disabled={busy || sheet.readOnly !== null} onClick={() => answer(true)}>
            Confirm
          </Button>
          <Button onClick={() => answer(false)}>Decline</Button>
        </div>
      )}
    </article>
  );
}
