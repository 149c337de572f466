import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';

const REMEMBERED_MS = 30_000;

/** Equal for everybody who is working through the same rows for the same bundle. */
export const queueKey = ({sheet}: FilterContext, bundle: Bundle, filter: Filter): string =>
  JSON.stringify([sheet.id, bundle.key, filter]);

/** Keeps what was slow to find for a while, so that a large sheet is not searched again for every few decisions. */
export function remember<Value>(memory: Map<string, Value>, key: string, value: Value): void {
  memory.set(key, value);
  setTimeout(() => memory.get(key) === value && memory.delete(key), REMEMBERED_MS).unref();
}
