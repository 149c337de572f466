import {useState} from 'react';
import type {FillOffers} from '../../../zero-schema/enrich/fill/offer.ts';
import {isMatchPack, registerOf} from '../../../zero-schema/enrich/registers/packs.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';

export type Listed = FillOffers['offers'][number];

/** What a funder's profile begins with. */
const USUAL = ['description', 'email', 'phone', 'address', 'news-page'];

export type Choices = {
  chosen: Listed[];
  isChosen(offer: Listed): boolean;
  choose(packKeys: readonly string[], isChosen: boolean): void;
  chooseOnly(packKeys: readonly string[]): void;
  /** Null is a new column. */
  columnOf(offer: Listed): string | null;
  aim(offer: Listed, columnId: string | null): void;
  /** After a trial, each has the column that it was given. */
  forgetAims(): void;
};

function firstChoice(offers: readonly Listed[], hasWebsites: boolean): string[] {
  const keys = (listed: readonly Listed[]): string[] => listed.map(({pack}) => pack.key);
  // Names alone are best looked up in a register: first the match, and then its main columns.
  const fromRegisters = offers.filter(({pack}) => registerOf(pack));
  const columns = fromRegisters.filter(({pack}) => !isMatchPack(pack));
  if (!hasWebsites && fromRegisters.length > 0)
    return keys(columns.length > 0 ? columns.slice(0, 4) : fromRegisters.slice(-1));
  if (!hasWebsites) return keys(offers.filter(({pack}) => fieldOf(pack).isWebsite)).slice(0, 1);
  const attached = offers.filter(({isAttached}) => isAttached);
  return attached.length > 1 ? keys(attached) : [...USUAL, ...keys(attached)];
}

export function useChoices(offers: readonly Listed[], hasWebsites: boolean): Choices {
  const [keys, setKeys] = useState(() => new Set(firstChoice(offers, hasWebsites)));
  const [aims, setAims] = useState<Record<string, string | null>>({});
  const isChosen = ({pack}: Listed): boolean => keys.has(pack.key);
  return {
    chosen: offers.filter(isChosen),
    isChosen,
    choose: (packKeys, isOn) =>
      setKeys(last => (isOn ? last.union(new Set(packKeys)) : last.difference(new Set(packKeys)))),
    chooseOnly: packKeys => setKeys(new Set(packKeys)),
    columnOf: ({pack, columnId}) => (pack.key in aims ? (aims[pack.key] ?? null) : columnId),
    aim(offer, columnId) {
      setAims({...aims, [offer.pack.key]: columnId});
      setKeys(keys.union(new Set([offer.pack.key])));
    },
    forgetAims: () => setAims({}),
  };
}
