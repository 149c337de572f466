import {useCallback, useEffect, useRef, useState} from 'react';
import type {Waiting} from './api.ts';

export type WaitState = {
  /** How much of the request is done, once the server has said. */
  share: number | undefined;
  /** Runs one request, and gives up the last. One that is given up never settles. */
  wait<Result>(ask: (waiting: Waiting) => Promise<Result>): Promise<Result>;
};

const NEVER = (): Promise<never> => new Promise(() => {});

/** Follows a request that may be long, and gives it up when the component goes. */
export function useWaiting(): WaitState {
  const [share, onProgress] = useState<number>();
  const latest = useRef<AbortController>(null);
  useEffect(() => () => latest.current?.abort(), []);
  const wait: WaitState['wait'] = useCallback(ask => {
    latest.current?.abort();
    const own = new AbortController();
    latest.current = own;
    onProgress(undefined);
    return ask({signal: own.signal, onProgress}).finally(() => {
      if (own.signal.aborted) return NEVER();
      own.abort();
      return onProgress(undefined);
    });
  }, []);
  return {share, wait};
}
