export type Article = {
  kind: 'html' | 'pdf' | 'text';
  /** Empty when the document names none. */
  title: string;
  /** Paragraphs, with a blank line between them. */
  text: string;
  /** The name that the page gives, else its host. */
  publisher: string;
  /** ISO 8601, or null when unknown. */
  publishedAt: string | null;
  /** The page's own summary, else the start of its text. */
  description: string;
  words: number;
};

export const DESCRIPTION_LENGTH = 200;

/** The reply is not a page, a PDF or text, or it is damaged. The message says which. */
export class UnreadableError extends Error {}

/** In scripts without spaces, two characters count as a word. */
export const countWords = (text: string): number =>
  text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{1,2}|[\p{L}\p{N}][\p{L}\p{N}\p{M}'’-]*/gu)
    ?.length ?? 0;
