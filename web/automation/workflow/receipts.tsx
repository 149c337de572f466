import {type ReactNode, useState} from 'react';
import type {Exchange} from '../../../zero-schema/enrich/fires/receipt.ts';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {ReceiptView} from '../../enrich/fires/receipt-view.tsx';
import {RequestParts} from '../../enrich/fires/request-text.tsx';

type Props = {fireIds: readonly string[]; exchanges?: readonly Exchange[]};

function Visit({exchange: {request, status, failure, finalUrl, raw}}: {exchange: Exchange}): ReactNode {
  return (
    <div className="wire">
      <h3>
        {request.method} {request.url}
      </h3>
      <RequestParts request={request} />
      <p className={status && status < 400 ? undefined : 'problem'}>
        {failure ?? `Answered ${status}${finalUrl ? `, from ${finalUrl}` : ''}.`}
      </p>
      {raw && <pre className="raw">{raw}</pre>}
    </div>
  );
}

/** A link to each fire's receipt, and one to the plain requests of a recheck. */
export function Receipts({fireIds, exchanges = []}: Props): ReactNode {
  const [shown, setShown] = useState<number>();
  const receipts = fireIds.map((id): ReactNode => <ReceiptView key={id} fireId={id} />);
  if (exchanges.length > 0) receipts.push(exchanges.map((each, index) => <Visit key={index} exchange={each} />));
  return (
    <>
      {receipts.map((_, index) => (
        <button key={index} type="button" className="link" onClick={() => setShown(index)}>
          Receipt{receipts.length > 1 && ` ${index + 1}`}
        </button>
      ))}
      {shown !== undefined && (
        <Dialog title="Receipt" width={760} onClose={() => setShown(undefined)}>
          {receipts[shown]}
        </Dialog>
      )}
    </>
  );
}
