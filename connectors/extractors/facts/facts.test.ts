import {describe, expect, test} from 'vitest';
import {FIELDS} from '../../../zero-schema/sheets/fields/fields.ts';
import {squash, visibleText} from '../../pages/load-page.ts';
import {HOME, layout, link, pageOf} from '../../providers/site/testing/fake-site.ts';
import {readerOf} from './read-facts.ts';
import {sectionLinks, topicLinks} from './section-links.ts';

/** Every read also checks that its quotes are on the page. */
function read(field, parts, {path = '', country = undefined, name = 'Fernlow Trust'} = {}) {
  const html = layout(typeof parts === 'string' ? {footer: parts} : parts);
  const page = pageOf(html, HOME + path);
  const facts = readerOf(FIELDS[field]?.reads ?? field)(page, {name, country});
  for (const {quote} of facts) expect([squash(visibleText(page)), squash(html)].join('\n')).toContain(quote);
  return facts;
}
const sure = (...args) =>
  read(...args)
    .filter(({confidence}) => confidence >= 70)
    .map(({value}) => value);
const jsonLd = data => ({head: `<script type="application/ld+json">${JSON.stringify(data)}</script>`});
const ITSELF = {'@type': 'NGO', name: 'Fernlow Trust'};

describe('a phone number', () => {
  test.each([
    ['Tel: 020 7946 0011', undefined, '+44 20 7946 0011'],
    ['Fax 020 7946 0022 | Tel 020 7946 0011', undefined, '+44 20 7946 0011'],
    ['020 7946 0022 (fax)<br>020 7946 0011', undefined, '+44 20 7946 0011'],
    ['<dl><dt>Fax</dt><dd>020 7946 0022</dd><dt>Phone</dt><dd>020 7946 0011</dd></dl>', undefined, '+44 20 7946 0011'],
    ['Tel/Fax: 020 7946 0011', undefined, '+44 20 7946 0011'],
    ['Press: 020 7946 0022<br>Switchboard: 020 7946 0011', undefined, '+44 20 7946 0011'],
    ['Telefax: 030 / 23125-002<br>Telefon: 030 / 23125-001', 'DE', '+49 30 23125001'],
    ['Tél. : 02.61.91.00.01', 'FR', '+33 2 61 91 00 01'],
    ['Call (312) 555-0142', 'US', '+1 312 555 0142'],
    [link('tel:+442079460011', 'Ring us'), undefined, '+44 20 7946 0011'],
    [link('tel:02079460022', '020 7946 0011'), undefined, '+44 20 7946 0011'],
  ])('%s', (footer, country, value) => {
    expect(read('phone', footer, {country})[0]).toMatchObject({value});
    expect(sure('phone', footer, {country})).toEqual([value]);
  });

  test.each([
    'Website by Pixelmoor, 020 7946 0033',
    '<h3>Complaints to the regulator</h3><p>Phone: 020 7946 0033</p>',
    '<p>Hébergeur :</p><p>Nuagerie</p><p>+33 2 61 91 00 09</p>',
    'Company number 02079460033',
    'Index 02079460.03 3%',
    'Open 09.00 - 17.30, 01.02.2024. © 2011-2025',
  ])('is not somebody else’s, or another kind of number: %s', footer => {
    expect(read('phone', footer)).toEqual([]);
  });

  test('is its own again after its name, or when it only belongs to a regulator’s scheme', () => {
    expect(sure('phone', 'Website by Pixelmoor. Fernlow Trust: 020 7946 0011')).toHaveLength(1);
    expect(sure('phone', 'Registered with the Fundraising Regulator. Tel 020 7946 0011')).toHaveLength(1);
    expect(sure('phone', `${link('/partners', 'Our partners')}<p>Tel 020 7946 0011</p>`)).toHaveLength(1);
  });
});

describe('an e-mail address', () => {
  const cloaked = Buffer.from([7, ...Buffer.from('info@fernlow.example').map(byte => byte ^ 7)]).toString('hex');
  test.each([
    link('mailto:Info@fernlow.example?subject=Hello', 'Write to us'),
    'info [at] fernlow [dot] example',
    'info(at)fernlow.example',
    'info at fernlow dot example',
    `<a href="/cdn-cgi/l/email-protection#${cloaked}">[email protected]</a>`,
    'ada.quill@fernlow.example, press@fernlow.example or info@fernlow.example.',
  ])('%s', footer => expect(sure('email', footer)).toEqual(['info@fernlow.example']));

  test.each([
    'Find us at fernlow.example',
    'logo@2x.png',
    '@fernlow@pond.social',
    'you@example.com, noreply@fernlow.example',
    `Design by ${link('mailto:info@pixelmoor.com', 'Pixelmoor')}`,
  ])('is never guessed or borrowed: %s', footer => expect(read('email', footer)).toEqual([]));

  test('a person’s is offered, but not as sure', () => {
    expect(read('email', 'ada.quill@fernlow.example')[0].confidence).toBeLessThan(70);
  });
});

describe('an address', () => {
  test.each([
    [
      'Reed House<br>4 Sluice Lane<br>Ely<br>Cambridgeshire<br>CB7 4ZZ',
      ['Reed House, 4 Sluice Lane', 'Ely', 'Cambridgeshire', 'CB7 4ZZ', 'United Kingdom'],
    ],
    [
      '© Fernlow | 410 Heron Ave Suite 2 Des Moines, IA 50309',
      ['410 Heron Ave Suite 2', 'Des Moines', 'IA', '50309', 'United States'],
    ],
    ['PO Box 12, Guelph, Ontario N1H 9Z9', ['PO Box 12', 'Guelph', 'Ontario', 'N1H 9Z9', 'Canada']],
    [
      'Am Teich 3 · D-60311 Frankfurt am Main · Tel. 1',
      ['Am Teich 3', 'Frankfurt am Main', undefined, '60311', 'Germany'],
    ],
    ['12 bis rue des Mares, 44000 Nantes, France', ['12 bis rue des Mares', 'Nantes', undefined, '44000', 'France']],
    [
      'Calle de la Charca, 7<br>50001 Zaragoza (Aragón)',
      ['Calle de la Charca, 7', 'Zaragoza', 'Aragón', '50001', undefined],
    ],
    ['Rietkade 9<br>3511 ZX Utrecht', ['Rietkade 9', 'Utrecht', undefined, '3511 ZX', 'Netherlands']],
    ['ul. Stawowa 5, 00-950 Warszawa', ['ul. Stawowa 5', 'Warszawa', undefined, '00-950', 'Poland']],
  ])('%s', (footer, parts) => {
    expect(sure('address', footer)).toHaveLength(1);
    expect(['street', 'city', 'region', 'postcode', 'country'].map(part => sure(part, footer)[0])).toEqual(parts);
  });

  test('is not a venue’s, a partner’s, or a year after a number', () => {
    expect(sure('address', {main: '<p>Join us at 7pm, 4 Sluice Lane, Ely CB7 4ZZ</p>'})).toEqual([]);
    expect(read('address', '<h4>Our partner</h4><p>4 Sluice Lane, Ely CB7 4ZZ</p>')).toEqual([]);
    expect(read('address', 'March 12, 2024 Annual Meeting')).toEqual([]);
  });

  test('of two, the head office comes first', () => {
    const footer = '<p>Shop: 9 Mill Road, Ely CB7 4ZY</p><p>Head office: 4 Sluice Lane, Ely CB7 4ZZ</p>';
    expect(sure('address', footer)).toEqual(['4 Sluice Lane, Ely CB7 4ZZ']);
  });
});

describe('structured data', () => {
  const address = {streetAddress: 'Teichweg 3', addressLocality: 'Jena', postalCode: '07743', addressCountry: 'DE'};
  const details = {address, telephone: '+49 30 23125001', email: 'info@fernlow.example', foundingDate: '1987-04-01'};
  const FOUND = [['Teichweg 3, 07743 Jena'], ['+49 30 23125001'], ['info@fernlow.example'], ['1987']];
  const all = parts => ['address', 'phone', 'email', 'founded'].map(field => sure(field, parts));

  test('JSON-LD gives the organisation’s own details, and not a sponsor’s', () => {
    expect(all(jsonLd({'@graph': [{...ITSELF, ...details}]}))).toEqual(FOUND);
    expect(all(jsonLd({...ITSELF, sponsor: {'@type': 'Corporation', name: 'Dredgers', ...details}})).flat()).toEqual(
      [],
    );
    expect(all({head: '<script type="application/ld+json">{"@type": [null, </script>'}).flat()).toEqual([]);
  });

  test('so does microdata', () => {
    const metas = values =>
      Object.entries(values)
        .map(([name, value]) => `<meta itemprop="${name}" content="${value}">`)
        .join('');
    const {address: _, ...rest} = details;
    const main = `<div itemscope itemtype="https://schema.org/NGO">${metas({name: 'Fernlow Trust', ...rest})}
      <div itemprop="address" itemscope>${metas(address)}</div></div>`;
    expect(all({main})).toEqual(FOUND);
  });
});

describe('a registration number', () => {
  test.each([
    ['Company no. 09990001. Registered charity in England and Wales (1990001)', '1990001', 'Charity number', 'none'],
    ['Scottish charity SC099001', 'SC099001', 'Scottish charity number', 'none'],
    ['Tax ID: 00-0012345', '00-0012345', 'EIN', 'none'],
    ['USt-IdNr. DE999999995<br>Amtsgericht Jena, VR 99001', 'VR 99001', 'Vereinsregister', 'none'],
    ['SIREN : 123 456 782', '123 456 782', 'SIREN', 'right'],
  ])('%s', (footer, value, scheme, checkDigit) => {
    expect(sure('registration-number', footer)).toEqual([value]);
    expect(read('registration-number', footer)[0].details).toEqual({scheme, checkDigit});
  });

  test('a wrong check digit, a host’s number or a list of numbers gives nothing sure', () => {
    expect(read('registration-number', 'SIREN : 123 456 789')).toEqual([]);
    expect(read('registration-number', 'Hébergé par Nuagerie, SIREN 123 456 782')).toEqual([]);
    expect(sure('registration-number', 'Charity no. 1990001<br>Charity no. 1990002')).toEqual([]);
  });
});

test.each([
  ['Fernlow Trust was founded in 1987 by two anglers.', ['1987']],
  ['Founded in 1987, we have dug 2000 ponds.', ['1987']],
  ['Die Stiftung wurde im Mai 1987 in Jena gegründet.', ['1987']],
  ['Est. 1987', ['1987']],
  ['Fernlow Trust created its newt prize in 2016.', []],
  ['Fernlow Trust works with Reedworks, a firm founded in 1950.', []],
  ['Since 2004, Fernlow Trust has run a summer school.', []],
])('founded: %s', (text, years) => expect(sure('founded', {main: `<p>${text}</p>`})).toEqual(years));

describe('what it does', () => {
  const summary = text => ({head: `<meta name="description" content="${text}">`});
  const OWN = 'Fernlow Trust is a charity that restores ponds across the fens.';

  test('comes from its summary, or from a sentence of which it is the subject', () => {
    expect(sure('description', summary(OWN))).toEqual([OWN]);
    expect(sure('description', {main: `<p>${OWN}</p>`})).toEqual([OWN]);
  });

  test('may be any sentence under a heading that announces it, and ends before a call to action', () => {
    const mission = 'Fernlow Trust turns forgotten ditches into homes for newts and herons.';
    expect(sure('description', {main: `<h2>Our mission</h2><p>${mission} Call us today!</p>`})).toEqual([mission]);
    expect(sure('description', {main: `<h2>Latest</h2><p>${mission}</p>`})).toEqual([]);
  });

  test.each([
    summary('Contact Fernlow Trust, and we will help you to find the right person.'),
    {main: '<p>Fernlow Trust is a Wetland Fund accredited payee of the second kind.</p>'},
    summary('Just another WordPress site that supports you and all of your friends'),
    summary('Ponds, newts, reeds, fens, herons, sluices, dredging, Ely, volunteers'),
    summary('Welcome to the official website of the Fernlow Trust in Ely.'),
    {main: '<p>Before joining Fernlow Trust, Ada was a consultant who helps farmers to plan.</p>'},
    {
      head: `${summary('Our newt survey helps schools to count what lives in ponds.').head}<link rel="canonical" href="/news/newts">`,
    },
  ])('is not a site’s boilerplate, or a story’s summary: %#', parts => expect(sure('description', parts)).toEqual([]));
});

describe('people', () => {
  const team = (field, main) => sure(field, {main}, {path: 'team/'});
  const CARDS = `<div><p>Deputy Chief Executive</p><h3>Bram de Wiel</h3></div><div><p>Chief Executive</p><h3>Dr Ada Quill OBE</h3></div>
    <h2>Our trustees</h2><ul><li>Noor Sedge (Chair)</li><li>Osric Teal</li></ul><h2>Former trustees</h2><p>Idris Coot, Treasurer</p>`;

  test('are read with their titles, above or below, and by their heading', () => {
    expect(team('people', CARDS)).toEqual([
      'Bram de Wiel (Deputy Chief Executive)',
      'Dr Ada Quill (Chief Executive)',
      'Noor Sedge (Chair)',
      'Osric Teal (Trustee)',
    ]);
  });

  test('the leader is the chief executive, and not a deputy, a chair, or another organisation’s', () => {
    expect(team('leader', CARDS)).toEqual(['Dr Ada Quill']);
    expect(team('leader', '<p>Noor Sedge, Chair</p><p>Osric Teal, CEO, Dredgers</p>')).toEqual([]);
    expect(team('leader', '<h2>Board</h2><p>Osric Teal, Managing Director</p>')).toEqual([]);
    expect(team('leader', '<p>Ada Quill, Director</p><p>Osric Teal, Director</p>')).toEqual([]);
    expect(sure('leader', {main: '<p>“Lovely ponds”</p><p>Osric Teal, CEO</p>'})).toEqual([]);
    expect(sure('leader', {main: '<p>Geschäftsführerin: Ada Quill</p>'}, {path: 'impressum'})).toEqual(['Ada Quill']);
  });
});

test('a field can bring a pattern of its own', () => {
  const hours = {by: 'fact', pattern: /Open (\w+ to \w+)/, on: ['contact']};
  expect(sure(hours, 'Open Monday to Friday')).toEqual(['Monday to Friday']);
});

describe('links to pages', () => {
  const menu = [
    ['/ueber-uns', 'Über uns'],
    ['/alumni/who-we-are', 'Who we are'],
    ['/nous-contacter', 'Nous contacter'],
    ['https://other.example/contact', 'Contact'],
    ['/trustees', 'Trustees'],
    ['/people', 'Our people'],
    ['/careers/apply', 'Apply'],
    ['/grants/how-to-apply', 'How to apply'],
    ['/jaarverslag', 'Jaarverslag'],
    ['/help', 'Volunteering'],
  ];
  const page = pageOf(layout({menu: menu.map(each => link(...each)).join('')}));
  const paths = links => links.filter(({confidence}) => confidence >= 70).map(({value}) => value.replace(HOME, '/'));

  test.each([
    ['contact', ['/nous-contacter']],
    ['about', ['/about', '/ueber-uns']],
    ['apply', ['/grants/how-to-apply']],
    ['report', ['/jaarverslag']],
  ])('%s', (section, wanted) => expect(paths(sectionLinks(page, section, 'Fernlow Trust'))).toEqual(wanted));

  test('staff come before trustees', () => expect(paths(sectionLinks(page, 'team', ''))[0]).toBe('/people'));
  test('a user’s own words', () => expect(paths(topicLinks(page, 'volunteer, get involved'))).toEqual(['/help']));
});

test('a page of nothing but digits, capitals and at signs is read without a fault', () => {
  const main = [
    '1 '.repeat(20_000),
    'Aa '.repeat(20_000),
    'a.'.repeat(20_000),
    '@ (at) '.repeat(5000),
    '12345 Aa, '.repeat(3000),
  ];
  for (const field of ['description', 'email', 'phone', 'registration-number', 'founded', 'people'])
    expect(read(field, {main: main.map(text => `<p>${text}</p>`).join('')})).toEqual([]);
});
