import {useEffect, useEffectEvent, useState} from 'react';

const PAUSE_MS = 200;

/** What is typed into a field that filters. It is applied at a pause, and when the field goes away. */
export function useDraft(value: string, apply: (text: string) => void): [string, (text: string) => void] {
  const [draft, setDraft] = useState<string>();
  const [path] = useState(location.pathname);
  const flush = useEffectEvent(() => {
    if (draft !== undefined && location.pathname === path) apply(draft);
    setDraft(undefined);
  });
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(flush, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => flush(), []);
  return [draft ?? value, setDraft];
}
