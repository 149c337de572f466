import {detailsOf} from './details.ts';
import {escapeHtml, link, prose} from './html.ts';
import {LANGUAGES} from './languages.ts';
import type {Organisation} from './organisations.ts';
import {onePagePdf} from './pdf.ts';
import {fill, hash, longDate, slug} from './text.ts';

// biome-ignore format: a table
const WORDS = {
  en: {team: 'Our team', phone: 'Phone', founded: '{name} was founded in {year} by a handful of neighbours.',
    designer: 'Website by', regulator: 'Complaints to the regulator', partner: 'Our partner'},
  de: {team: 'Unser Team', phone: 'Telefon', founded: '{name} wurde {year} gegründet.',
    designer: 'Gestaltung:', regulator: 'Aufsichtsbehörde', partner: 'Unser Partner'},
  fr: {team: 'Notre équipe', phone: 'Téléphone', founded: '{name} a été fondée en {year}.',
    designer: 'Site réalisé par', regulator: 'Autorité de contrôle', partner: 'Notre partenaire'},
  es: {team: 'Nuestro equipo', phone: 'Teléfono', founded: '{name} fue fundada en {year}.',
    designer: 'Diseño web:', regulator: 'Autoridad de control', partner: 'Entidad colaboradora'},
  nl: {team: 'Ons team', phone: 'Telefoon', founded: '{name} is opgericht in {year}.',
    designer: 'Website door', regulator: 'Toezichthouder', partner: 'Onze partner'},
};
const APPLY = 'How to apply';
const GUIDELINES = '/files/grant-guidelines.pdf';

export type DetailPage = {label: string; body: string};

const isFunder = (org: Organisation): boolean =>
  org.language === 'en' && (org.topic === 'grants' || /Fund$|Endowment$/.test(org.name));

/** What a funder's pages answer. The first funder keeps its grant size in a PDF. */
export function fundingOf(
  org: Organisation,
): {daysToDeadline: number; size: string; isOpen: boolean; isInPdf: boolean} | null {
  if (!isFunder(org)) return null;
  const seed = hash(org.host);
  const currency = org.country === 'United Kingdom' ? '£' : '$';
  const size = `up to ${currency}${5 * (1 + (seed % 9))},000`;
  return {
    daysToDeadline: 40 + (seed % 60),
    size,
    isOpen: org.quirk !== 'no-news',
    isInPdf: org.feed === 'rss' && org.topic === 'grants',
  };
}

/** The links that every page's footer has besides the menu's, and the designer's credit with details of its own. */
export function footerDetails(org: Organisation): string {
  const {registration, otherPhone} = detailsOf(org);
  const words = WORDS[org.language];
  const links = [words.team, ...(isFunder(org) ? [APPLY] : [])].map(label => link(`/${slug(label)}/`, label));
  return `<p>${links.join(' · ')}</p>${registration ? `<p>${registration}</p>` : ''}
<p class="credit">${words.designer} Pixelmoor, ${otherPhone(7)}, ${link('mailto:info@pixelmoor.example', 'info@pixelmoor.example')}</p>`;
}

/** A fax comes before the phone, a person's address before the general one, and other people's details after both. */
function contact(org: Organisation): string {
  const {email, phone, otherPhone, address, street, people} = detailsOf(org);
  const words = WORDS[org.language];
  const personal = `${slug(people[2]?.name ?? '').replaceAll('-', '.')}@${org.host}`;
  const shownEmail = org.layout === 'plain' ? email.replace('@', ' [at] ') : link(`mailto:${email}`, email);
  const other = (heading: string, name: string, line: number): string =>
    `<section><h2>${heading}</h2><p>${name}<br>${address.join('<br>').replace(street, street.replace(/\d+/, String(100 + line)))}<br>
${words.phone}: ${otherPhone(line)}<br>info@${slug(name)}.example</p></section>`;
  return `<p>${escapeHtml(org.name)}<br>${address.join('<br>')}</p>
<p>Fax: ${otherPhone(1)}<br>${words.phone}: ${phone}</p><p>${personal}</p><p>${shownEmail}</p>
${other(words.partner, 'Lanternside', 2)}${other(words.regulator, 'Standards Bureau', 3)}`;
}

function apply(org: Organisation): DetailPage[] {
  const funding = fundingOf(org);
  if (!funding) return [];
  const lines = [
    '## Who we fund',
    `We fund groups that are based in ${org.city} and the area around it.`,
    funding.isOpen
      ? 'We welcome unsolicited applications from any such group.'
      : 'We do not accept unsolicited applications.',
    '## Our grants',
    `Last year our grants came to a total of ${funding.size.replace(/up to (.)/, '$14')}.`,
    ...(funding.isInPdf ? [] : [`Each grant is worth ${funding.size}.`]),
    '## Dates',
    `The last round closed on ${longDate(120, 'en')}.`,
    `The next deadline for applications is ${longDate(-funding.daysToDeadline, 'en')}.`,
  ];
  return [
    {label: APPLY, body: prose(lines) + (funding.isInPdf ? `<p>${link(GUIDELINES, 'Grant guidelines')}</p>` : '')},
  ];
}

/** The contact, about, team and apply pages. `about` is what the about page says before its history. */
export function detailPages(org: Organisation, about: string[]): DetailPage[] {
  const {founded, people} = detailsOf(org);
  const [aboutLabel, , , contactLabel] = LANGUAGES[org.language].pages;
  const words = WORDS[org.language];
  const cards = people.map(({name, title}) =>
    org.layout === 'plain' ? `<p>${name}, ${title}</p>` : `<div class="person"><h3>${name}</h3><p>${title}</p></div>`,
  );
  return [
    {label: aboutLabel, body: prose([...about, fill(words.founded, {name: org.name, year: String(founded)})])},
    {label: contactLabel, body: contact(org)},
    {label: words.team, body: cards.toReversed().join('\n')},
    ...apply(org),
  ];
}

export function guidelinesResponse(org: Organisation, url: URL): Response | undefined {
  const funding = fundingOf(org);
  if (!funding?.isInPdf || url.pathname !== GUIDELINES) return undefined;
  const pdf = onePagePdf('Grant guidelines', [
    'Read these guidelines before you write to us. A form takes about an hour, and we answer within a fortnight.',
    `Each grant is worth ${funding.size.replace('£', 'GBP ')}.`,
    'We cannot pay for work that has already been done, or for anything that the state must provide.',
  ]);
  return new Response(pdf, {headers: {'content-type': 'application/pdf'}});
}
