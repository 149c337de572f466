import {useEffect, useEffectEvent, useRef, useState} from 'react';
import {LEASE_SECONDS, type Offer, type Take} from '../../../zero-schema/review/queue/offer.ts';
import {post} from '../../core/sync/api.ts';
import {messageOf} from '../../core/widgets/format.ts';

const RENEW_MS = (LEASE_SECONDS * 1000) / 6;
/** Somebody who has walked away stops renewing, and their items go to colleagues. */
const IDLE_MS = 300_000;

let lastRequest: Promise<unknown> = Promise.resolve();

/** Each request replaces the caller's leases, so they go one after another. */
function send(take: () => Take): Promise<Offer> {
  const offer = lastRequest.then(() => post('/queue/take', take())).then(response => response.json());
  lastRequest = offer.catch(() => {});
  return offer;
}

/**
 * Asks for items whenever `occasion` changes, renews the leases meanwhile, and gives them up on leaving.
 * `activity` changes when the person does something. Returns why the last request failed, if it did.
 */
export function useOffers(
  take: Take,
  occasion: unknown,
  activity: unknown,
  onOffer: (offer: Offer) => void,
): string | null {
  const [problem, setProblem] = useState<string | null>(null);
  const [round, setRound] = useState(0);
  const state = useRef({busy: false, again: false, activeAt: Date.now()}).current;
  const latest = useEffectEvent(() => take);
  const receive = useEffectEvent(onOffer);

  useEffect(() => {
    state.again = state.busy;
    if (state.busy) return;
    state.busy = true;
    send(() => latest())
      .then(offer => {
        receive(offer);
        setProblem(null);
      })
      .catch(error => setProblem(messageOf(error)))
      .finally(() => {
        state.busy = false;
        if (state.again) setRound(count => count + 1);
      });
  }, [occasion, round]);

  useEffect(() => {
    if (Date.now() - state.activeAt > IDLE_MS) setRound(count => count + 1);
    state.activeAt = Date.now();
  }, [activity]);

  useEffect(() => {
    const timer = setInterval(() => {
      if (Date.now() - state.activeAt < IDLE_MS || latest().heldIds.length === 0) setRound(count => count + 1);
    }, RENEW_MS);
    return () => {
      clearInterval(timer);
      // If this is not heard, the leases lapse by themselves.
      send(() => ({...latest(), heldIds: [], count: 0})).catch(() => {});
    };
  }, [state]);
  return problem;
}
