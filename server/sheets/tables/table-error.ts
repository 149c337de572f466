import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';

/** A file that cannot be read as a table. Its message names the cause, and is fit to show. */
export class TableError extends Refusal {
  constructor(message: string, {cause}: ErrorOptions = {}) {
    super('invalid', message);
    this.cause = cause;
  }
}
