import './fires.css';
import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import type {Exchange} from '../../../zero-schema/enrich/fires/receipt.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {costWords, dateTime, durationWords, sizeWords} from '../../core/widgets/format.ts';
import {Pairs, RequestParts} from './request-text.tsx';

function ExchangeView({exchange, wholeAt}: {exchange: Exchange; wholeAt: string}): ReactNode {
  const {request, status, failure, finalUrl, contentType, bytes, ms, reused, raw, rawCut} = exchange;
  return (
    <details>
      <summary>
        {request.method} {request.url}{' '}
        <strong className={status && status < 400 ? undefined : 'problem'}>{status ?? 'failed'}</strong>{' '}
        <span className="muted">
          {request.purpose}, {reused ? 'read a moment ago' : durationWords(ms)}
        </span>
      </summary>
      <RequestParts request={request} />
      {failure ? (
        <p className="problem">{failure}</p>
      ) : (
        <>
          <p>
            <strong>RESPONSE</strong> {contentType}, {sizeWords(bytes)}
            {finalUrl && `, from ${finalUrl}`}
            {rawCut && (
              <>
                , cut here.{' '}
                <a href={wholeAt} target="_blank" rel="noopener">
                  Show all of it
                </a>
              </>
            )}
          </p>
          <pre className="raw">{raw}</pre>
        </>
      )}
    </details>
  );
}

/** Feeds, profiles and whatever else the same read showed. */
function factPairs(facts: JsonObject): [string, string][] {
  return Object.entries(facts).flatMap(([name, value]): [string, string][] => {
    if (Array.isArray(value)) return value.length > 0 ? [[name, value.join(' ')]] : [];
    if (value && typeof value === 'object') return factPairs(value as JsonObject);
    return value ? [[name, String(value)]] : [];
  });
}

export function ReceiptView({fireId}: {fireId: string}): ReactNode {
  const [fire, result] = useQuery(queries.fires.withReceipt({fireId}));
  if (!fire || (!fire.receipt && result.type !== 'complete')) return <p className="muted">Loading the receipt…</p>;
  if (isLive(fire.status)) return <p className="muted">The receipt appears when the fire ends.</p>;
  const {receipt} = fire;
  const exchanges = (receipt?.exchanges ?? []).map((exchange, position) => ({exchange, position}));
  const facts = factPairs(receipt?.facts ?? {});
  return (
    <div className="wire">
      <h3>Requests</h3>
      {exchanges.map(({exchange, position}) => (
        <ExchangeView key={position} exchange={exchange} wholeAt={`/api/receipts/${fireId}/replies/${position}`} />
      ))}
      {exchanges.length === 0 && (
        <p className="muted">
          {receipt || fire.status === 'cancelled' ? 'None on record.' : 'No longer kept: newer fires took its place.'}
        </p>
      )}
      <h3>Interpretation</h3>
      <p>{fire.reason}</p>
      {[...new Set(receipt?.notes)].map(note => (
        <p key={note}>{note}</p>
      ))}
      {fire.advice && <p>Next: {fire.advice}</p>}
      {facts.length > 0 && <h3>Also seen</h3>}
      <Pairs pairs={facts} />
      <p className="muted">
        {dateTime(fire.createdAt)} · {durationWords(receipt?.ms ?? 0)} · {costWords(fire.credits)}
      </p>
    </div>
  );
}
