import {diffArrays} from 'diff';

/** The words from `start` up to `end` give way to `text`. */
type Edit = {start: number; end: number; text: string};

const MOST_EDITS = 1000;

const wordsOf = (text: string): string[] => text.match(/\s+|\S+/g) ?? [];

function editsTo(words: string[], text: string): Edit[] {
  const parts = diffArrays(words, wordsOf(text), {maxEditLength: MOST_EDITS});
  if (!parts) return [{start: 0, end: words.length, text}];
  const edits: Edit[] = [];
  let at = 0;
  for (const {value, added, removed} of parts) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const edit = edits.at(-1)?.end === at ? edits.pop() : undefined;
      edits.push({start: edit?.start ?? at, end, text: (edit?.text ?? '') + (added ? value.join('') : '')});
    }
    at = end;
  }
  return edits;
}

/** Two people's changes to one text, together. Undefined when both changed the same place in different ways. */
export function mergeText(base: string, mine: string, theirs: string): string | undefined {
  if (theirs === base || theirs === mine) return mine;
  if (mine === base) return theirs;
  const words = wordsOf(base);
  const edits = [...editsTo(words, mine), ...editsTo(words, theirs)].sort((a, b) => a.start - b.start);
  let merged = '';
  let last: Edit | undefined;
  for (const edit of edits) {
    if (last?.start === edit.start && last.end === edit.end && last.text === edit.text) continue;
    if (last && edit.start <= last.end) return undefined;
    merged += words.slice(last?.end ?? 0, edit.start).join('') + edit.text;
    last = edit;
  }
  return merged + words.slice(last?.end ?? 0).join('');
}
