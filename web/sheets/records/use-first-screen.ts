import {useEffect, useEffectEvent, useState} from 'react';
import {type FirstScreen, firstScreenPath} from '../../../zero-schema/sheets/records/first-screen.ts';
import {request} from '../../core/sync/api.ts';

/**
 * The top of a sheet, over HTTP. It comes well before Zero has connected, or has read what the browser stored. If it
 * cannot be had, the page just waits for Zero, which also says what is wrong.
 */
export function useFirstScreen(sheetId: string): FirstScreen | undefined {
  const [fetched, setFetched] = useState<FirstScreen>();
  const ask = useEffectEvent(async (id: string) => {
    const screen: FirstScreen | null = await (await request(firstScreenPath(id))).json();
    if (screen) setFetched(screen);
  });
  useEffect(() => {
    ask(sheetId).catch(() => {});
    return () => setFetched(undefined);
  }, [sheetId]);
  return fetched?.sheet.id === sheetId ? fetched : undefined;
}

/** A query's rows, or those that stand in for them while it has none to give. */
export function orStandIn<Row>(
  [rows, {type}]: readonly [readonly Row[], {type: string}],
  standIn: readonly Row[] | undefined,
): readonly Row[] {
  return standIn && rows.length === 0 && type === 'unknown' ? standIn : rows;
}
