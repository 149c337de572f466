import type {ColumnType} from '../records/cell.ts';

export type Platform = 'linkedin' | 'x' | 'bluesky' | 'youtube' | 'wikipedia' | 'facebook' | 'instagram' | 'mastodon';
export type AddressPart = 'street' | 'city' | 'region' | 'postcode' | 'country';
export type FactName =
  'description' | 'email' | 'phone' | 'address' | 'registration-number' | 'founded' | 'leader' | 'people';

type PageRole = 'contact' | 'about' | 'team' | 'apply' | 'report';

export type FactReading =
  | {by: 'fact'; fact: FactName; part?: AddressPart}
  /** The first group of `pattern`, in a line of the homepage or else of the pages in `on`. */
  | {by: 'fact'; pattern: RegExp; on: readonly (PageRole | 'imprint')[]};
/** Without a role, the page is about the words in the step's `topic`, or else in this one. */
export type LinkReading = {by: 'page'; role?: PageRole; topic?: string};

/** How a field is read from a page. Connectors go by this, never by the field's name. */
export type PageReading =
  | FactReading
  | LinkReading
  | {by: 'profile'; platform: Platform}
  | {by: 'news-page' | 'website' | 'articles' | 'links' | 'text' | 'question' | 'register'};

/**
 * A kind of thing to find. One file defines it, and one line of `fields.ts` lists it.
 *
 * @example
 * export const applyPage: Field = {
 *   name: 'Apply page',
 *   noun: 'apply page',
 *   hint: 'How to apply for funding',
 *   holds: 'link',
 *   reads: {by: 'page', role: 'apply'},
 *   group: 'Pages',
 * };
 */
export type Field = {
  name: string;
  /** As in "Has no news page". */
  noun: string;
  hint: string;
  /** A value is quoted from a page. Text is a whole page or a model's response, which no rule accepts. */
  holds: 'link' | 'value' | 'text';
  reads: PageReading;
  /** Where Fill columns lists it. A field with a group has a built-in pack of its key. */
  group?: 'Facts' | 'Address in parts' | 'Pages' | 'Social profiles';
  /** The header of the column that it adds, if not its name. */
  column?: string;
  /** That column's type, if not links or text. */
  columnType?: ColumnType;
  /** Several to a cell, one a line. */
  isList?: true;
  /** It finds the website that other fields read, so it rests on none. */
  isWebsite?: true;
  /** The Wikidata properties that hold it. */
  wikidata?: readonly string[];
  /** What else people head such a column, tested against the header's folded words. */
  headers?: RegExp;
  /** Whether a cell's text could be one. */
  fits?(text: string): boolean;
  /** True when fitting is proof enough, whatever the header. */
  isDistinctive?: true;
  /** Equal for two spellings of one value. Case and spacing never count. */
  normalise?(value: string): string;
};

/** Whether its values go stale, or must wait, when the record's website is wrong. */
export const restsOnWebsite = ({isWebsite, reads}: Field): boolean => !isWebsite && reads.by !== 'register';
