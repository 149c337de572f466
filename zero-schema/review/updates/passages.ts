import {diffArrays} from 'diff';

/** One sentence that came, went or was reworded. The side that it lacks is empty. */
export type Passage = {before: string; after: string};
export type Piece = {text: string; mark?: 'removed' | 'added'};

/** Figures such as "£20,000" change as a whole. */
const TOKENS = /\p{Sc}?[\p{L}\p{N}]+(?:[.,’'][\p{L}\p{N}]+)*%?|\s+|./gsu;
const MOST_EDITS = 200;

/** A changed sentence, word by word. */
export function piecesOf({before, after}: Passage): Piece[] {
  const parts = diffArrays([...(before.match(TOKENS) ?? [])], [...(after.match(TOKENS) ?? [])], {
    maxEditLength: MOST_EDITS,
  });
  const pieces: Piece[] = [];
  let [removed, added] = parts ? ['', ''] : [before, after];
  function flush(): void {
    if (removed) pieces.push({text: removed, mark: 'removed'});
    if (removed && added) pieces.push({text: ' '});
    if (added) pieces.push({text: added, mark: 'added'});
    [removed, added] = ['', ''];
  }
  for (const [at, part] of parts?.entries() ?? []) {
    const text = part.value.join('');
    // A space between two changed words belongs to the change, or the old and new would alternate.
    const isGap = !text.trim() && removed !== '' && added !== '' && parts?.[at + 1] !== undefined;
    if (part.removed || (isGap && !part.added)) removed += text;
    if (part.added || (isGap && !part.removed)) added += text;
    if (part.added || part.removed || isGap) continue;
    flush();
    pieces.push({text});
  }
  flush();
  return pieces;
}
