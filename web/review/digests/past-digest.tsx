import {type ReactNode, useEffect, useEffectEvent, useState} from 'react';
import {type Delivery, isUnderWay} from '../../../zero-schema/core/mail/mail.ts';
import type {Channels} from '../../../zero-schema/review/digests/digest.ts';
import {deleteDigest, readDigest, sendDigest} from '../../../zero-schema/review/digests/verbs.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {DeliveryChip, recipientWords, useDeliveries} from '../../core/mail/deliveries.tsx';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {DocumentFrame} from '../documents/document-frame.tsx';
import {SaveButtons, saveDigest} from './save-buttons.tsx';
import {SendForm, type Sending} from './send-form.tsx';

const BEFORE_REPEATING: Partial<Record<Delivery['status'], string>> = {
  sent: 'It has gone there once already.',
  unsure: 'It may have arrived already, so ask before you send a second copy.',
  failed: 'This try did not reach them.',
};

function DeliveryLine({delivery, onRepeat}: {delivery: Delivery; onRepeat?(): void}): ReactNode {
  const nameOf = useNameOf();
  return (
    <li>
      <div className="row">
        <span className="grow">{recipientWords(delivery)}</span>
        <DeliveryChip status={delivery.status} />
      </div>
      <div className="muted">
        {delivery.problem} {nameOf(delivery.createdBy)}, <Ago time={delivery.createdAt} />.{' '}
        {onRepeat && !isUnderWay(delivery) && (
          <button type="button" className="link" onClick={onRepeat}>
            Send again…
          </button>
        )}
      </div>
    </li>
  );
}

type PastDigestProps = {digestId: string; channels: Channels; onChange(): void; onDeleted(): void};

export function PastDigest({digestId, channels, onChange, onDeleted}: PastDigestProps): ReactNode {
  const canWrite = useSheet().readOnly === null;
  const {call} = useVerbs();
  const nameOf = useNameOf();
  const {busy, problem, attempt} = useTask();
  const [asking, setAsking] = useState<Delivery | 'delete'>();
  const read = useDeliveries(readDigest, {digestId}, busy);
  const outcomes = read.result?.deliveries.map(({status}) => status).join();
  const tellChange = useEffectEvent(onChange);
  useEffect(() => {
    if (outcomes) tellChange();
  }, [outcomes]);
  if (!read.result)
    return <div className="centred">{read.problem ? <Problem>{read.problem}</Problem> : 'Loading…'}</div>;

  const {digest, html, deliveries} = read.result;
  const send = (sending: Sending, again = false): Promise<void> =>
    attempt(() => call(sendDigest, {digestId, ...sending, again}));
  const repeat = ({name, email}: Delivery): Promise<void> =>
    send({recipients: email ? [{name, email}] : [], webhook: !email}, true);
  const isLatest = (delivery: Delivery): boolean => deliveries.find(({email}) => email === delivery.email) === delivery;
  const stopAsking = (): void => setAsking(undefined);
  return (
    <div className="digest">
      <div className="stack">
        <div>
          <h2>{digest.title}</h2>
          <p className="muted">
            Made by {nameOf(digest.createdBy)}, <Ago time={digest.createdAt} />
          </p>
        </div>
        {deliveries.length === 0 && <p>Winnow has sent it to nobody.</p>}
        <ul className="stack tight" aria-label="Deliveries" aria-live="polite">
          {deliveries.map(delivery => (
            <DeliveryLine
              key={delivery.id}
              delivery={delivery}
              onRepeat={canWrite && isLatest(delivery) ? () => setAsking(delivery) : undefined}
            />
          ))}
        </ul>
        <Problem>{problem ?? read.problem}</Problem>
        {canWrite && (
          <SendForm
            key={deliveries.length}
            title={digest.title}
            channels={channels}
            disabled={busy}
            onSend={send}
            onChannelsChange={onChange}
          />
        )}
        <SaveButtons disabled={busy} onSave={format => attempt(() => saveDigest(digestId, format))} />
        {canWrite && deliveries.every(({status}) => status === 'failed') && (
          <div>
            <Button onClick={() => setAsking('delete')}>Delete…</Button>
          </div>
        )}
      </div>
      <DocumentFrame html={html} />
      {asking === 'delete' && (
        <Confirm
          title="Delete this digest?"
          action="Delete"
          deliberate
          onConfirm={() => attempt(() => call(deleteDigest, {digestId}).then(onDeleted))}
          onClose={stopAsking}
        >
          <p>Its introduction is lost, and its updates come into the next digest.</p>
        </Confirm>
      )}
      {typeof asking === 'object' && (
        <Confirm
          title="Send it again?"
          action="Send again"
          deliberate
          onConfirm={() => repeat(asking)}
          onClose={stopAsking}
        >
          <p>
            <strong>{recipientWords(asking)}.</strong> {BEFORE_REPEATING[asking.status]}
          </p>
        </Confirm>
      )}
    </div>
  );
}
