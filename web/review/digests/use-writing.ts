import {useState} from 'react';
import * as v from 'valibot';

const WritingSchema = v.object({title: v.string(), introduction: v.string()});
type Writing = v.InferOutput<typeof WritingSchema>;

export const NO_WRITING: Writing = {title: '', introduction: ''};

/** A draft's own words, which survive a reload, or a trip to the table and back. */
export function useWriting(sheetId: string): [Writing, (change: Partial<Writing>) => void] {
  const key = `digest ${sheetId}`;
  const [writing, setWriting] = useState(() => {
    const stored = v.safeParse(v.pipe(v.string(), v.parseJson(), WritingSchema), sessionStorage.getItem(key));
    return stored.success ? stored.output : NO_WRITING;
  });
  function write(change: Partial<Writing>): void {
    setWriting({...writing, ...change});
    sessionStorage.setItem(key, JSON.stringify({...writing, ...change}));
  }
  return [writing, write];
}
