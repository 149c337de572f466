import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Row} from '../../sheets/records/row-store.ts';

/** Several packs can fill one column. A cell is about the one with the best to offer, or else one that has looked. */
export function packOfCell(packs: readonly Pack[], {states}: Row): Pack | undefined {
  const claim = ({key}: Pack): number => states[key]?.best?.confidence ?? (states[key]?.runId ? -1 : -2);
  return packs.length > 1 ? packs.toSorted((a, b) => claim(b) - claim(a))[0] : packs[0];
}
