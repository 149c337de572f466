import {type ReactNode, useEffect, useState} from 'react';
import {type Delivery, type DeliveryStatus, isUnderWay} from '../../../zero-schema/core/mail/mail.ts';
import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {type ReadState, useRead} from '../sync/use-read.ts';
import {Chip, type Tone} from '../widgets/chip.tsx';

const LOOKS: Record<DeliveryStatus, [words: string, tone: Tone]> = {
  queued: ['Waiting', 'grey'],
  sending: ['Sending', 'blue'],
  sent: ['Sent', 'green'],
  failed: ['Not sent', 'red'],
  unsure: ['May have gone', 'amber'],
};
const ASK_EVERY_MS = 1000;

export function DeliveryChip({status}: {status: DeliveryStatus}): ReactNode {
  const [words, tone] = LOOKS[status];
  return <Chip tone={tone}>{words}</Chip>;
}

export const recipientWords = ({name, email}: Pick<Delivery, 'name' | 'email'>): string =>
  email === null ? 'The webhook' : name ? `${name} <${email}>` : email;

/** `useRead` for an answer that lists deliveries. It asks again for as long as one is under way. */
export function useDeliveries<V extends Verb>(
  verb: V,
  args: ArgsOf<V> | null,
  version?: unknown,
): ReadState<ResultOf<V>> {
  const [asked, setAsked] = useState(0);
  const read = useRead(verb, args, [version, asked]);
  const waits = !read.loading && (read.result as {deliveries: Delivery[]} | undefined)?.deliveries.some(isUnderWay);
  useEffect(() => {
    if (!waits) return;
    const timer = setTimeout(() => setAsked(count => count + 1), ASK_EVERY_MS);
    return () => clearTimeout(timer);
  }, [waits]);
  return read;
}
