import {CATALOGUE, type ConnectorId} from '../../catalogue.ts';
import type {Setup} from '../../sheets/targets/setup.ts';

/** What an owner must still supply before a connector can fire. */
export type SetupNeed = 'key' | 'address' | 'terms';

export function setupNeed(connector: ConnectorId, {provisions, accounts, isSample}: Setup): SetupNeed | null {
  if (isSample && provisions.sample.includes(connector)) return null;
  const info = CATALOGUE[connector];
  const stored = accounts.find(row => row.account === info.account);
  if (info.needsAddress && !stored?.baseUrl && !provisions.addresses.includes(info.account)) return 'address';
  // The environment's key never goes to an address that was typed in.
  const provided = provisions.keys.includes(info.account) && !stored?.baseUrl;
  if (info.key === 'required' && !stored?.hasKey && !provided) return 'key';
  if (info.terms && !stored?.termsAcceptedAt) return 'terms';
  return null;
}

export const SETUP_WORDS: Record<SetupNeed, {chip: string; sentence: string}> = {
  key: {chip: 'Add key', sentence: 'needs a key'},
  address: {chip: 'Add address', sentence: 'needs the address of a server'},
  terms: {chip: 'Read terms', sentence: 'needs an owner to acknowledge its terms'},
};
