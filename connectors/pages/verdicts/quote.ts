import {clip} from '../load-page.ts';

/** A page's words, cut to fit in a reason. */
export const quote = (words: string): string => `“${clip(words, 100)}”`;
