import {useEffect, useEffectEvent, useRef} from 'react';
import {useSearchParams} from 'wouter';
import {useRow, useSheet} from '../records/sheet-context.ts';
import {queryWith} from '../records/view-state.ts';

/** Browsers limit how often the address may change, and J held down opens a row after another. */
const PAUSE_MS = 200;

/** Keeps the open row and the address's `row` the same. */
export function OpenRowAddress(): null {
  const {view} = useSheet();
  const [params, setParams] = useSearchParams();
  const written = useRef<string | null>(null);
  const wanted = useRow(params.get('row') ?? undefined)?.id;
  useEffect(() => {
    if (!wanted || wanted === written.current || wanted === view.open.get()?.recordId) return;
    view.open.set({recordId: wanted});
    view.goTo(wanted);
  }, [view, wanted]);

  const write = useEffectEvent(() => {
    written.current = view.open.get()?.recordId ?? null;
    if (written.current !== params.get('row')) setParams(queryWith({row: written.current}), {replace: true});
  });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = view.open.subscribe(() => {
      clearTimeout(timer);
      timer = setTimeout(write, view.open.get() ? PAUSE_MS : 0);
    });
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [view]);
  return null;
}
