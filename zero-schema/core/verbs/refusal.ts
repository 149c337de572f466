export type RefusalCode = 'invalid' | 'forbidden' | 'not-found' | 'conflict' | 'occupied' | 'locked' | 'limit';

/** A verb's "no", with a message fit to show. Nothing was written. */
export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.name = 'Refusal';
    this.code = code;
  }
}

/** The browser lacks a row that a verb needs, so it predicts nothing and leaves the verb to the server. */
export class NotSynced extends Error {}
