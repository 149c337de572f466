import {useEffect, useState} from 'react';
import {unsaved} from '../../core/sync/use-verbs.ts';
import {useSheet} from './sheet-context.ts';

/** A number that goes up soon after the sheet's rows change, for asking the server about them again. */
export function useSheetChanges(): number {
  const {store} = useSheet();
  const [count, setCount] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function changed(): void {
      // The larger the sheet, the more its questions cost the server.
      timer ??= setTimeout(
        () => {
          timer = undefined;
          setCount(last => last + 1);
        },
        300 + store.size.get() / 10,
      );
    }
    const stops = [store.changes.subscribe(changed), unsaved.subscribe(changed)];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [store]);
  return count;
}
