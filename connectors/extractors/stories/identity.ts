import {fold, phrases} from '../../pages/words.ts';
import {type Profile, parseProfile} from '../profiles/profile-url.ts';

/** What a record says about its organisation, for telling it from others of the same name. */
export type Identity = {
  name: string;
  website: string | null;
  aliases: string[];
  places: string[];
  /** Its field of work, in the record's own words. */
  focus: string;
  accounts: Profile[];
};

const ALIAS = phrases(
  'alias*, aka, also known as, acronym, abbreviation, other name*, short name, former name*, legal name',
);
const PLACE =
  phrases(`city, town, region, state, province, county, country, location, place, headquarters, hq, ort, stadt,
  land, ville, pays, ciudad, pais, plaats`);
const FOCUS = phrases('focus, sector, topic*, field, category, type, industry, description, mission, cause*');

/** Columns are recognised by their names. A profile counts in any column that holds nothing else. */
export function identityOf(
  name: string,
  website: string | null,
  cells: readonly (readonly [string, string])[],
): Identity {
  const under = (header: RegExp): string[] =>
    cells.flatMap(([column, text]) => (header.test(fold(column)) ? text : []));
  const parts = (texts: string[]): string[] =>
    texts.flatMap(text => text.split(/[,;|/\n]/).map(part => part.trim())).filter(part => part.length > 1);
  const [, plain, bracketed] = /^(.+?)\s*\((.+)\)$/.exec(name) ?? [];
  return {
    name: plain ?? name,
    website,
    aliases: parts([bracketed ?? '', ...under(ALIAS)]),
    // Two letters, such as "IN" or "OR", are as often a word as a place.
    places: parts(under(PLACE)).filter(place => place.length > 2),
    focus: under(FOCUS).join(' '),
    accounts: cells.flatMap(([, text]) => (/\s/.test(text.trim()) ? [] : (parseProfile(text) ?? []))),
  };
}
