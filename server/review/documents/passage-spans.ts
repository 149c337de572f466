import {counted} from '../../../zero-schema/core/words.ts';
import {type Passage, piecesOf} from '../../../zero-schema/review/updates/passages.ts';
import type {Span} from './document.ts';

/** A changed page's first sentences, word by word, each on a line of its own. */
export function passageSpans(passages: readonly Passage[], most: number): Span[] {
  const shown = passages
    .slice(0, most)
    .flatMap((passage): Span[] => [{text: '\n'}, ...piecesOf(passage).map(({text, mark}) => ({text, style: mark}))]);
  const more = passages.length - most;
  return more > 0 ? [...shown, {text: `\nAnd ${counted(more, 'more changed sentence')}.`, style: 'muted'}] : shown;
}
