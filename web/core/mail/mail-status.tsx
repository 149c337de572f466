import type {ReactNode} from 'react';
import {readMail} from '../../../zero-schema/core/mail/verbs.ts';
import {useRead} from '../sync/use-read.ts';
import {DeliveryChip, useDeliveries} from './deliveries.tsx';

/** For an owner. */
export const useHasMail = (): boolean => Boolean(useRead(readMail, {}).result?.settings);

/** What became of a message that an owner has just sent. */
export function MailStatus({deliveryId}: {deliveryId: string}): ReactNode {
  const delivery = useDeliveries(readMail, {}, deliveryId).result?.deliveries.find(({id}) => id === deliveryId);
  return (
    <p className="row" role="status">
      <DeliveryChip status={delivery?.status ?? 'queued'} />
      {delivery && <span className="grow">{delivery.problem ?? `By mail to ${delivery.email}`}</span>}
    </p>
  );
}
