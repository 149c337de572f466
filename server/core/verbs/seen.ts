import {createHash} from 'node:crypto';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';

/** A short mark of what a preview showed, which its confirmation sends back as `seen`. */
export const markOf = (shown: unknown): string =>
  createHash('sha256').update(JSON.stringify(shown)).digest('base64url').slice(0, 22);

/** `now` says what the verb would do as things stand, such as "accept 3 suggestions". */
export function refuseUnseen(seen: string | undefined, mark: string, now: string): void {
  if (seen === undefined || seen === mark) return;
  throw new Refusal(
    'conflict',
    `The sheet has changed since this was shown, so nothing was done. It would now ${now}.`,
  );
}
