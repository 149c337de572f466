import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import type {FoundItem} from '../../connector.ts';
import {fold, phrases} from '../../pages/words.ts';
import {textFit} from '../judge/name-match.ts';
import type {Identity} from './identity.ts';
import type {Score} from './item.ts';
import {COUNTRY, KNOWN_PLACE} from './other-places.ts';
import {hasPhrase, meaningfulWords, stem, withoutName} from './terms.ts';

/** A name that says what its bearer is cannot be mistaken for a bar or a racehorse. */
const KIND_OF_BODY = phrases(`foundation, fund, trust, association, society, institute, university, council, charity,
  alliance, endowment, network, conservancy, philanthropies, stiftung, verein, fondation, fonds, fundación, asociación,
  fondazione, stichting`);

/** What namesakes most often turn out to be. */
const OTHER_TRADE =
  phrases(`bar, pub, restaurant, cafe, bistro, steakhouse, brewery, winery, distillery, bakery, hotel, inn,
  resort, casino, nightclub, salon, spa, shop, store, boutique, dealership, band, album, racehorse, yacht, fc, rovers,
  wanderers, obituary`);

type Sign = readonly [points: number, reason: string];

/** A name counts in the possessive too. */
const nameFit = (name: string, text: string): number =>
  Math.max(textFit(name, text), textFit(name, text.replace(/['’]s\b/g, '')));

function nameSign({name, aliases}: Identity, {title, excerpt = ''}: FoundItem): Sign {
  const distinct = KIND_OF_BODY.test(fold(name)) ? 8 : 0;
  const [inTitle, inText] = [nameFit(name, title), nameFit(name, excerpt)];
  if (inTitle === 1) return [70 + distinct, 'the headline has the name'];
  if (inText === 1) return [64 + distinct, 'the text has the name'];
  const alias = aliases.find(each => nameFit(each, `${title} ${excerpt}`) === 1);
  if (alias) return [62, `names it as “${alias}”`];
  if (Math.max(inTitle, inText) > 0) return [25 + 25 * Math.max(inTitle, inText), 'has only part of the name'];
  return excerpt
    ? [25, 'neither headline nor excerpt has the name']
    : [45, 'found by the name, which is not in the headline'];
}

function doubts({name, places, focus}: Identity, rest: string): Sign[] {
  const place = places.length > 0 ? KNOWN_PLACE.exec(rest)?.[0] : undefined;
  const trade = KIND_OF_BODY.test(fold(name)) ? undefined : OTHER_TRADE.exec(rest)?.[0];
  const signs: Sign[] = [];
  if (place && !places.some(own => hasPhrase(fold(own), place))) signs.push([-15, `names another place (${place})`]);
  if (trade && !OTHER_TRADE.test(fold(`${name} ${focus}`))) signs.push([-25, `suggests another trade (${trade})`]);
  return signs;
}

/** Is this the right organisation? From its name, aliases, place, domain and field of work. */
export function confidenceIn(item: FoundItem, identity: Identity): Score {
  const text = `${item.title} ${item.excerpt ?? ''}`;
  const rest = withoutName(text, identity.name);
  const domain = bareHost(URL.parse(identity.website ?? '')?.hostname ?? '');
  const named = identity.places.filter(place => hasPhrase(rest, place));
  const town = named.find(place => !COUNTRY.test(fold(place)));
  const givesDomain = domain !== '' && text.toLowerCase().includes(domain);
  const stems = new Set(meaningfulWords(rest).map(stem));
  const field = meaningfulWords(identity.focus).find(word => stems.has(stem(word)));

  const signs = [nameSign(identity, item)];
  if (givesDomain) signs.push([18, `gives ${domain}`]);
  if (named[0]) signs.push([town ? 14 : 6, `names ${town ?? named[0]}`]);
  if (field) signs.push([4, `is in its field (${field})`]);
  if (!givesDomain && !town) signs.push(...doubts(identity, rest));
  const sum = signs.reduce((total, [points]) => total + points, 0);
  return {score: Math.max(1, Math.min(95, Math.round(sum))), reasons: signs.map(([, reason]) => reason)};
}
