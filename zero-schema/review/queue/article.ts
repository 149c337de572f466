/** What the reader shows of an item's page. All of it is plain text. */
export type ItemText =
  | {
      readable: true;
      paragraphs: string[];
      words: number;
      publisher: string | null;
      /** ISO 8601. */
      publishedAt: string | null;
      /** Why the text may be incomplete, such as a paywall. */
      caveat: string | null;
    }
  | {readable: false; why: string; mayRetry: boolean};

const WORDS_A_MINUTE = 230;

export const readingTime = (words: number): string => `${Math.max(1, Math.round(words / WORDS_A_MINUTE))} min`;
