import {customAlphabet} from 'nanoid';

const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

export const randomId: (length?: number) => string = customAlphabet(ALPHABET, 14);

/** Event ids come from callers. They hold no dot, so the ids derived from one cannot clash with another's. */
export const isEventId = (text: unknown): text is string => typeof text === 'string' && /^[\w-]{12,64}$/.test(text);
