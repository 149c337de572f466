import {
  type CountryCode,
  findPhoneNumbersInText,
  type PhoneNumber,
  parsePhoneNumberFromString,
} from 'libphonenumber-js/max';
import {named} from '../../pages/elements.ts';
import type {Page} from '../../pages/load-page.ts';
import {decoded, fold, phrases} from '../../pages/words.ts';
import {countryOf, likelyCountries} from './country.ts';
import {amongRivals, distinct, type Fact, type FactReader, weighed} from './fact.ts';
import {type Line, linesOf, quoteAround} from './lines.ts';
import {isSomebodyElses} from './ownership.ts';
import {standing} from './standing.ts';
import {ownThings, quoteOfValues, textsIn, thingsIn} from './structured.ts';

const LABEL =
  phrases(`phone, telephone, tel, ph, call, calling, toll free, tollfree, freephone, free call, office, voice, contact,
  telefon, fon, telefonnummer, téléphone, tél, appelez, teléfono, tfno, tlf, telf, llámanos, telefono, telefone, telefoon, bel,
  puh, puhelin, τηλ, тел, телефон`);
const MAIN = phrases(
  'main, general, switchboard, reception, head office, headquarters, zentrale, standard, centralita, centralino',
);
const FAX =
  /(?<!(?:tel|phone|telefon|fon|telephone) (?:and |und |et |y )?)\b(?:fax|telefax|facsimile|telecopie|telecopieur|faks|fx|tty|tdd|textphone|minicom)(?: (?:number|no|nr|us|line|to|at|on))*$|(?:^|\d )f$/;
const FAX_AFTER = /^ ?(?:\((?:fax|f|tty)\)|[-–]? ?fax\b(?![ .:]*[+(\d]))/i;
const SIDE_LINE =
  phrases(`press, media, presse, prensa, emergency, emergencies, notruf, out of hours, after hours, mobile, mobil, cell,
  whatsapp, text, sms, direct, durchwahl, writer, reporter, author, data protection, datenschutz*`);
/** A small organisation may have no other. */
const MOBILE = phrases('mobile, mobil, cell');
/** Other long numbers, some of which would pass for a phone's. */
const OTHER_NUMBER =
  /\b(?:charity|company|registered|registration|reg|vat|ein|tax|abn|acn|iban|bic|account|konto|blz|isbn|issn|siret|siren|kvk|rsin|cif|nif|iva|fiscale|c f|nip|krs|regon|ust|idnr|steuernummer|zvr|cvr|org|licen[cs]e|lic|order|ref|sku|item|id|bankgiro|plusgiro|entreprise|ondernemingsnummer)(?: (?:no|nr|number|nummer|n|id|in|england|and|wales))*(?: [a-z]{2})?$/;
const DIGITS = /\+?\(?\d[\d ()./\u2010-\u2015-]{5,}\d(?:,? ?(?:ext\.?|x) ?\d{1,5}\b)?/g;
const DATE_OR_RANGE =
  /^(?:\d\d?[./-]\d\d?[./-](?:19|20)\d\d|(?:19|20)\d\d[./-]\d\d[./-]\d\d|(?:19|20)\d\d ?[-–/] ?(?:19|20)\d\d|\d{5}-\d{4}$|\d\d?\.\d\d ?[-–] ?\d\d?\.\d\d)/;
const DECIMAL = /(?:^| )\d{4,}\.\d\d?(?: |$)/;
/** Tried for a labelled number that is no number of the countries that the page suggests. */
const ENGLISH_SPEAKING: CountryCode[] = ['US', 'GB', 'AU'];

type Phone = Fact & {details: {e164: string; country: string}};
type Written = {number: PhoneNumber; from: number; to: number};

/** Outside North America a number at home starts with its trunk prefix, which the library would let go missing. */
function isDialable(number: PhoneNumber, written: string): boolean {
  const digits = written.replace(/\D/g, '');
  const national = number.formatNational().replace(/\D/g, '');
  return digits.includes(national) || digits.replace(/^00/, '').startsWith(number.countryCallingCode);
}

function numbersIn(run: string, countries: CountryCode[]): Written[] {
  for (const defaultCountry of countries) {
    const found = findPhoneNumbersInText(run, {defaultCountry})
      .filter(({number, startsAt, endsAt}) => isDialable(number, run.slice(startsAt, endsAt)))
      .map(({number, startsAt, endsAt}) => ({number, from: startsAt, to: endsAt}));
    if (found.length) return found;
  }
  return [];
}

const dialled = (href = ''): string | undefined => /^\s*(?:tel|callto):\/*(.+)/i.exec(decoded(href))?.[1];
const lastDigits = (text = ''): string => text.replace(/\D/g, '').slice(-7);

const phoneOf = (number: PhoneNumber): Pick<Phone, 'value' | 'details'> => ({
  value: number.formatInternational(),
  details: {e164: number.number, country: number.country ?? ''},
});

function fromLine(page: Page, name: string, line: Line, countries: CountryCode[]): Phone[] {
  const {text} = line;
  const above = linesOf(page)[line.index - 1]?.text ?? '';
  const labelAt = (at: number): string =>
    fold(
      /\p{L}/u.test(text.slice(0, at)) || above.length > 30 || /\d/.test(above)
        ? text.slice(Math.max(0, at - 45), at)
        : above,
    );
  return [...text.matchAll(DIGITS)].flatMap(({0: run, index}) => {
    if (
      DATE_OR_RANGE.test(run) ||
      DECIMAL.test(run) ||
      text[index + run.length] === '%' ||
      /[$£€#/=]$/.test(text.slice(0, index))
    )
      return [];
    const link = line.links
      .map(({attribs}) => dialled(attribs.href))
      .find(each => each && lastDigits(each) === lastDigits(run));
    const label = labelAt(index);
    const isLabelled =
      LABEL.test(label) ||
      MAIN.test(label) ||
      /(?:^| )[tp]$/.test(label) ||
      /[☎📞✆]/u.test(text) ||
      /^ ?\(?(?:phone|tel|voice)/i.test(text.slice(index + run.length));
    const isSaidToBe = isLabelled || link !== undefined;
    const whole = link?.startsWith('+') ? parsePhoneNumberFromString(link) : undefined;
    const expected = whole?.isValid() ? [{number: whole, from: 0, to: run.length}] : numbersIn(run, countries);
    const found = expected.length || !isSaidToBe ? expected : numbersIn(run, ENGLISH_SPEAKING);
    return found.flatMap(({number, from, to}) => {
      const [start, end] = [index + from, index + to];
      const near = labelAt(start).replace(/^.*\d{3} (?=\D)/, '');
      const isFax = FAX.test(near) || FAX_AFTER.test(text.slice(end)) || /fax/i.test(line.element.attribs.class ?? '');
      if (isFax || (!link && OTHER_NUMBER.test(near)) || isSomebodyElses(page, name, line, start)) return [];
      const isBare = /^\d+$/.test(text.slice(start, end));
      const isShaped =
        /^\+|^1?[ .-]?\(?\d{3}\)?[ .-]{0,3}\d{3}[ .-]\d{4}|^\(?0\d{1,4}\)? \d{3,4} ?\d{3,4}$|^0\d(?:[ .]\d\d){4}$/.test(
          text.slice(start, end),
        );
      const weight = weighed(
        isShaped ? 70 : isBare ? (isSaidToBe ? 60 : 52) : 62,
        standing(page, line),
        link ? [12, 'a link to call'] : isLabelled && [10, 'labelled as a phone'],
        MAIN.test(near) && [8, 'called its main number'],
        SIDE_LINE.test(near) && [MOBILE.test(near) ? -6 : -14, 'for one purpose or person'],
        !expected.length && [-4, 'its country is told from its shape'],
      );
      return {...phoneOf(number), quote: quoteAround(text, start, end), ...weight};
    });
  });
}

function fromMarkup(page: Page, name: string, countries: CountryCode[]): Phone[] {
  const stated = ownThings(page, name)
    .flatMap(thing => [thing, ...thingsIn(thing.address), ...thingsIn(thing.contactPoint)])
    .flatMap(({telephone}) => textsIn(telephone))
    .map(written => ({
      written,
      quote: quoteOfValues(page, written),
      ...weighed(84, [0, 'In the site’s structured data']),
    }));
  const linked = named(page, 'a').flatMap(link => {
    const written = dialled(link.attribs.href);
    const line = written ? linesOf(page).find(({links}) => links.includes(link)) : undefined;
    // What a visitor reads outranks a link that was not changed with it.
    if (
      !written ||
      (line &&
        (/\d{3}/.test(page.$(link).text()) ||
          /fax/i.test(line.text) ||
          isSomebodyElses(page, name, line, line.text.length)))
    )
      return [];
    return {
      written,
      quote: link.attribs.href ?? '',
      ...weighed(68, [4, 'A link to call'], line ? standing(page, line) : false),
    };
  });
  return [...stated, ...linked].flatMap(({written, ...fact}) =>
    numbersIn(written, countries).map(({number}) => ({...phoneOf(number), ...fact})),
  );
}

export const readPhones: FactReader = (page, subject) => {
  const countries = likelyCountries(page, subject);
  const home = countryOf(subject.country);
  const inText = linesOf(page).flatMap(line => fromLine(page, subject.name, line, countries));
  const all = [...inText, ...fromMarkup(page, subject.name, countries)].map(phone =>
    home && phone.details.country !== home && !(/^(?:US|CA)$/.test(home) && phone.details.e164.startsWith('+1'))
      ? {...phone, confidence: phone.confidence - 15, reasons: [...phone.reasons, 'in another country than the row']}
      : phone,
  );
  return amongRivals(
    distinct(all, ({details}) => details.e164),
    'numbers',
    4,
  );
};
