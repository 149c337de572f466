import {useEffect, useState} from 'react';
import {request} from '../../core/sync/api.ts';

const POLL_MS = 1000;

/** How many of an upload's rows the server has read, for as long as it is reading. Nought at any other time. */
export function useRowsRead(uploadId: string, isReading: boolean): number {
  const [rowsRead, setRowsRead] = useState(0);
  useEffect(() => {
    if (!isReading) return;
    const ask = async (): Promise<void> => setRowsRead((await (await request(`/uploads/${uploadId}`)).json()).rowsRead);
    // A fault is shown by the reading itself.
    const timer = setInterval(() => ask().catch(() => setRowsRead(0)), POLL_MS);
    return () => {
      clearInterval(timer);
      setRowsRead(0);
    };
  }, [uploadId, isReading]);
  return isReading ? rowsRead : 0;
}
