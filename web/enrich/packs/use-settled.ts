import {useEffect, useState} from 'react';

const PAUSE_MS = 150;

/** A value as it was at the last pause in typing. It must keep its identity while it is unchanged. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
