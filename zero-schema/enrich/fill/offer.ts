import {foldWords} from '../../core/fold.ts';
import type {Pack} from '../../sheets/targets/pack.ts';

export const TRIAL_ROWS = 8;
/** What a rule accepts at unless told otherwise. Such a suggestion is right nineteen times in twenty. */
export const USUAL_CONFIDENCE = 80;
export const QUESTIONS_GROUP = 'Ask each site a question';

/** Something that Fill columns can fill. Its pack is saved when it is first chosen. */
export type FillOffer = {pack: Pack; group: string; hint: string};

export type FillOffers = {
  /** `columnId` is the column that it fills already or seems to belong in. Null is a new one. */
  offers: (FillOffer & {columnId: string | null; isAttached: boolean})[];
  /** By column id. */
  emptyCells: Record<string, number>;
  bundles: {key: string; name: string; packKeys: string[]}[];
  hasModel: boolean;
};

export type Trial = {
  isOver: boolean;
  recordIds: string[];
  ended: number;
  ms: number;
  /** By pack key: on how many rows it looked and found something, and its surest find. */
  packs: Record<string, {tried: number; found: number; example: string | null; problem: string | null}>;
};

/** A name as a key for the command line, such as "funder-profile". */
export const keyOfName = (name: string): string =>
  foldWords(name)
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 48)
    .replace(/^-+|-+$/g, '');
