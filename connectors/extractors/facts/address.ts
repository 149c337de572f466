import type {CountryCode} from 'libphonenumber-js/max';
import {oncePer} from '../../../zero-schema/core/remember.ts';
import type {Page} from '../../pages/load-page.ts';
import {compact} from '../../pages/name-fit.ts';
import {fold, phrases} from '../../pages/words.ts';
import {countryName, countryOf, statedCountry} from './country.ts';
import {amongRivals, distinct, type Fact, type FactReader, type Subject, weighed} from './fact.ts';
import {joinedLines, lineAt} from './lines.ts';
import {namesOwner} from './own-names.ts';
import {isSomebodyElses} from './ownership.ts';
import {standing} from './standing.ts';
import {ownThings, plainText, quoteOfValues, textsIn, thingsIn} from './structured.ts';
import {type AddressParts, type WrittenAddress, writtenAddresses} from './written-addresses.ts';

const MAIN =
  phrases(`head office, headquarters, hq, main office, registered office, registered address, corporate office,
  mailing address, postal address, siège, siège social, sitz, geschäftsstelle, hauptsitz, sede, domicilio social, hoofdkantoor`);
const LABEL =
  phrases(`address, contact, contact us, visit us, find us, write to, office, anschrift, adresse, postanschrift,
  kontakt, dirección, indirizzo, morada, adres, bezoekadres, postadres, adress, besöksadress`);
const VENUE = /\b(?:venue|where|event|will be held|takes? place|join us|tickets|veranstaltungsort|lieu)\b|\d ?[ap]m\b/;

type Address = Fact & {details: AddressParts};

const writtenOn = oncePer((page: Page): WrittenAddress[] => writtenAddresses(joinedLines(page)));

const withCountry = (parts: AddressParts, code: CountryCode | undefined): AddressParts =>
  code ? {...parts, country: countryName(code)} : parts;

function fromText(page: Page, subject: Subject): Address[] {
  const text = joinedLines(page);
  return writtenOn(page).flatMap(({from, to, value, parts, country, doubt}) => {
    const line = lineAt(page, from);
    if (!line || isSomebodyElses(page, subject.name, line, from - line.start)) return [];
    const before = fold(text.slice(Math.max(0, from - 80), from));
    const place = standing(page, line);
    const stated = countryOf(subject.country);
    const weight = weighed(
      71,
      place,
      namesOwner(page, subject.name, before) && [7, 'after its name'],
      MAIN.test(before) ? [9, 'called its main address'] : LABEL.test(before) && [4, 'labelled as an address'],
      !place && !LABEL.test(before) && VENUE.test(before) && [-14, 'may be a venue'],
      doubt !== undefined && [-9, doubt],
      Boolean(stated && country && stated !== country) && [-15, 'in another country than the row'],
    );
    const details = withCountry(parts, country ?? statedCountry(page, subject));
    return {value, quote: text.slice(from, to).replaceAll('\n', ' '), ...weight, details};
  });
}

function fromStructuredData(page: Page, {name}: Subject): Address[] {
  return ownThings(page, name).flatMap(({address}) => {
    const written = [address].flat().flatMap(each => (typeof each === 'string' ? each : []));
    const whole = written.flatMap(text =>
      writtenAddresses(text).map(({value, parts, country}) => ({
        value,
        details: withCountry(parts, country),
        given: textsIn(text),
      })),
    );
    const split = thingsIn(address).flatMap(postal => {
      const keys = ['streetAddress', 'addressLocality', 'addressRegion', 'postalCode', 'addressCountry'];
      const given = keys.map(key => textsIn(postal[key])[0] ?? '');
      const [street = '', city = '', region = '', postcode = '', nation = ''] = given.map(each =>
        plainText(each).replace(/,$/, ''),
      );
      if (!street || !(city || postcode)) return [];
      const country = countryOf(nation);
      const isLast = country
        ? /^(?:US|CA|AU|GB|IE|NZ)$/.test(country)
        : !/^\d{4}(?: ?[A-Z]{2}|\d)?$/.test(postcode) || /^[A-Z]{2,3}$/.test(region);
      const rest = isLast ? [city, `${region} ${postcode}`] : [`${postcode} ${city}`];
      // Some sites put the whole address in the street's place as well.
      const lines = postcode && street.includes(postcode) ? [street] : [street, ...rest];
      const value = lines.flatMap(each => each.trim() || []).join(', ');
      const parts = {street, ...(city && {city}), ...(region && {region}), ...(postcode && {postcode})};
      return {value, details: withCountry(parts, country), given: given.filter(Boolean)};
    });
    return [...whole, ...split].map(({given, ...found}) => ({
      ...found,
      quote: quoteOfValues(page, ...given),
      ...weighed(82, [0, 'In the site’s structured data']),
    }));
  });
}

const keyOf = ({details: {street, postcode = ''}}: Address): string =>
  `${postcode.slice(0, 5)} ${/\d+/.exec(street)?.[0] ?? compact(street)}`;

function addressesOn(page: Page, subject: Subject): Address[] {
  return amongRivals(
    distinct([...fromText(page, subject), ...fromStructuredData(page, subject)], keyOf),
    'addresses',
    5,
  );
}

export const readAddresses: FactReader = addressesOn;

/** Reads one part of each address. */
export const addressPart =
  (part: keyof AddressParts): FactReader =>
  (page, subject) => {
    const facts = addressesOn(page, subject).flatMap(address => {
      const value = address.details[part];
      return value ? {...address, value} : [];
    });
    return facts.filter((fact, at) => facts.findIndex(({value}) => value === fact.value) === at);
  };
