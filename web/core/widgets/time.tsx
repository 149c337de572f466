import {type ReactNode, useEffect, useState} from 'react';
import {ago, dateTime} from './format.ts';

/** The time, renewed at an interval. With null it stands still. */
export function useNow(everyMs: number | null): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (everyMs === null) return;
    const timer = setInterval(() => tick(count => count + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return Date.now();
}

export function Ago({time}: {time: number}): ReactNode {
  const now = useNow(10_000);
  return (
    <time dateTime={new Date(time).toISOString()} title={dateTime(time)}>
      {ago(time, now)}
    </time>
  );
}
