import {parse} from 'tldts';
import {elementsOf} from '../../pages/elements.ts';
import type {Page, PageElement} from '../../pages/load-page.ts';
import {nameFit, siteLabel} from '../../pages/name-fit.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {ancestors, placeWithin} from '../../pages/page-links.ts';
import {decoded} from '../../pages/words.ts';
import {amongRivals, distinct, type Fact, type FactReader, type Sign, weighed} from './fact.ts';
import {linesOf, quoteAround} from './lines.ts';
import {isSomebodyElses} from './ownership.ts';
import {standing} from './standing.ts';
import {ownThings, quoteOfValues, textsIn, thingsIn} from './structured.ts';

const AT = String.raw`(?:@| @ | ?[[({] ?(?:at|ät|@|arobase|arroba|chiocciola|apenstaartje) ?[\])}] ?| at (?=[\w-]+ (?:dot|punkt) ))`;
const DOT = String.raw`(?:\.| ?[[({] ?(?:dot|punkt|point|punto|punt|\.) ?[\])}] ?| (?:dot|punkt) )`;
const WRITTEN = new RegExp(
  String.raw`(?<![\w.%+'-])(\w[\w%+'-]{0,40}(?:${DOT}[\w%+'-]{1,40}){0,3})${AT}([a-z\d][a-z\d-]{0,62}(?:${DOT}[a-z\d-]{1,63}){1,4})`,
  'gi',
);
const MAY_HOLD_ONE = /@|[[({] ?(?:at|ät|aro|arr|chi|ape)| (?:dot|punkt) /i;

const GENERAL =
  /^(?:infos?|information|contact|contactus|hello|hi|hey|office|mail|email|enquiries|enquiry|inquiries|inquiry|general|admin|reception|team|ask|connect|welcome|kontakt|post|hallo|buero|geschaeftsstelle|sekretariat|zentrale|bonjour|accueil|secretariat|contacto|hola|informacion|secretaria|segreteria|contatti|geral|contato|secretariaat|biuro|kansli|kontor)$/;
const ROLE =
  /^(?:support|help|sales|service|customer|care|grants?|foundation|funding|member|director|manager|secretary|chair|communications|comms|outreach|program|community|development|bookings?|orders?)/;
const SIDE_ROLE =
  /press|media|prensa|stampa|jobs?$|careers?|recruit|^hr$|bewerbung|privacy|datenschutz|^dp[od]$|gdpr|rgpd|legal|^web|abuse|fraud|editor|security|billing|accounts|donat|spenden|volunteer|events?$|newsletter|complaints|safeguarding|accessib|advertis|marketing|^pec$/;
const NOBODY =
  /^(?:no-?reply|do-?not-?reply|your-?(?:name|e?mail)|you|name|user(?:name)?|example|john\.?doe|jane\.?doe|max\.?mustermann|(?:first|vor)_?name.*|prenom\.nom)$/;
const PLACEHOLDER =
  /^(?:example|domain|yourdomain|yoursite|mysite|website|email|company|sentry|wixpress|godaddy)\.\w+$/;
const FREE_MAIL =
  /^(?:gmail|googlemail|yahoo|hotmail|outlook|live|msn|aol|icloud|me|proton|protonmail|gmx|web|t-online|posteo|orange|wanadoo|free|laposte|libero|btinternet|btconnect|comcast|verizon|sbcglobal|att|bigpond|xs4all|telenet|skynet|bluewin|seznam|wp|sapo)$/;

type Mention = {address: string; quote: string; place: Sign};

function addressesIn(text: string): {address: string; from: number; to: number}[] {
  if (!MAY_HOLD_ONE.test(text)) return [];
  return [...text.matchAll(WRITTEN)].flatMap(({0: whole, 1: local, 2: host, index}) => {
    const address = `${local}@${host}`.replace(new RegExp(DOT, 'gi'), '.').toLowerCase();
    // "@name@host" is a Mastodon account.
    return text[index - 1] === '@' ? [] : {address, from: index, to: index + whole.length};
  });
}

/** Cloudflare hides an address by XOR with its first byte, and its script shows it again. */
function uncloaked(hex: string): string {
  const [key = 0, ...bytes] = Buffer.from(hex, 'hex');
  return String.fromCharCode(...bytes.map(byte => byte ^ key));
}

function linkedBy({attribs}: PageElement): {written: string; quote: string} | undefined {
  const href = attribs.href?.trim() ?? '';
  const cloaked = attribs['data-cfemail'] ?? /email-protection#([\da-f]+)$/.exec(href)?.[1];
  if (cloaked) return {written: uncloaked(cloaked).split('?')[0] ?? '', quote: cloaked};
  const [quote, written] = /^mailto:([^?]+)/i.exec(href) ?? [];
  return quote && written ? {written: decoded(written), quote} : undefined;
}

function mentionsOn(page: Page, name: string): Mention[] {
  const lines = linesOf(page);
  const inText = lines.flatMap(line =>
    addressesIn(line.text)
      .filter(({from}) => !isSomebodyElses(page, name, line, from))
      .map(({address, from, to}) => ({address, quote: quoteAround(line.text, from, to), place: standing(page, line)})),
  );
  const linked = elementsOf(page).flatMap(element => {
    const link = linkedBy(element);
    const line =
      link &&
      lines.find(each => each.links.includes(element) || each.element === element || each.element === element.parent);
    const shown = link ? page.$(element).text().trim() : '';
    // What a visitor reads outranks a link that was not changed with it.
    if (!link || addressesIn(shown).length) return [];
    if (line && isSomebodyElses(page, name, line, Math.max(0, line.text.indexOf(shown)) + shown.length)) return [];
    const isFurniture = placeWithin(ancestors(element)) !== 'body';
    const place: Sign = line ? standing(page, line) : isFurniture && [9, 'In the header or footer'];
    return addressesIn(link.written).map(({address}) => ({address, quote: link.quote, place}));
  });
  const stated = ownThings(page, name)
    .flatMap(thing => [thing, ...thingsIn(thing.contactPoint)])
    .flatMap(({email}) => textsIn(email))
    .flatMap(written =>
      addressesIn(written).map(
        ({address}): Mention => ({
          address,
          quote: quoteOfValues(page, written),
          place: [10, 'In the site’s structured data'],
        }),
      ),
    );
  return [...inText, ...linked, ...stated];
}

function judged({address, quote, place}: Mention, page: Page, name: string): Fact[] {
  const [local = '', host = ''] = address.split('@');
  const {isIcann, domainWithoutSuffix} = parse(host);
  const isOwn = isOwnSite(`https://${host}/`, page.address);
  if (NOBODY.test(local) || !(isOwn || (isIcann && !PLACEHOLDER.test(host)))) return [];
  const fits = (label: string): boolean => nameFit(label, {name, website: page.address}) >= 0.7;
  const isFree = FREE_MAIL.test(domainWithoutSuffix ?? '');
  const isNamed = fits(local);
  const whose: Sign = isOwn
    ? [14, 'at its own domain']
    : isFree
      ? [isNamed ? 10 : 6, 'at a public mail service']
      : fits(siteLabel(`https://${host}/`))
        ? [10, 'at a domain that fits its name']
        : [-8, 'at another domain'];
  const kind: Sign =
    GENERAL.test(local) || isNamed
      ? [17, 'a general address']
      : SIDE_ROLE.test(local)
        ? [-10, 'for one purpose']
        : ROLE.test(local)
          ? [6, 'a role’s address']
          : [-8, 'may be one person’s'];
  return [{value: address, quote, ...weighed(52, place, whose, kind)}];
}

export const readEmails: FactReader = (page, {name}) => {
  const facts = mentionsOn(page, name).flatMap(mention => judged(mention, page, name));
  return amongRivals(
    distinct(facts, ({value}) => value),
    'addresses',
    5,
  );
};
