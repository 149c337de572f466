import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {NOBODY} from '../../../zero-schema/enrich/registers/identity.ts';
import {identityFrom} from '../../../zero-schema/enrich/registers/roles.ts';
import {findMatches, rarityIn} from './find-matches.ts';
import {Postings} from './postings.ts';
import {termsOf} from './terms.ts';

const identity = given => (typeof given === 'string' ? {...NOBODY, names: [given]} : {...NOBODY, ...given});

const FILLER = Array.from({length: 3000}, (_, at) => {
  const kind = ['Family Foundation', 'Community Health Center', 'Ministry of Education', 'Youth Club'][at % 4];
  return `Q${at.toString(26).replace(/\d/g, digit => 'qrstuvwxyz'[digit])}x ${kind}`;
});

function registerOf(...listed) {
  const rows = [...listed, ...FILLER].map((given, at) => ({
    id: `${at}`,
    identity: identity(given),
    isBranch: given.isBranch,
  }));
  const postings = new Postings();
  for (const [at, row] of rows.entries()) postings.add(at, termsOf(row.id, row.identity));
  const lists = new Map(postings.lists());
  const rarity = rarityIn(rows.length, new Map([...lists].map(([term, list]) => [term, list.length])));
  const index = {rarity, lists: async () => lists, rows: async places => places.map(at => rows[at])};
  const match = given => findMatches(index, identity(given));
  /** The row that a rule would accept. */
  const sure = async given => (await match(given)).find(({confidence}) => confidence >= 80)?.entry.id;
  return {match, sure};
}

test.each([
  ['a legal form', 'Harrowgate Trust, Inc.', 'THE HARROWGATE TRUST'],
  ['abbreviations', 'St. Brannock Vol. Fire Dept', 'Saint Brannock Volunteer Fire Department'],
  ['accents', 'Fundacion Alamo Anil', 'Fundación Álamo Añil'],
  ['mangled accents', 'Fondation MÃ©lusine', 'Fondation Mélusine'],
  ['lost accents', 'Universit?t f?r Z??nfte', 'Universität für Zünfte'],
  ['word order', 'Wexcombe University', 'University of Wexcombe'],
  ['another language’s word for it', 'University of Talvera', 'Università di Talvera'],
  ['spacing', 'Rivermead Bee Keepers', 'Rivermead Beekeepers'],
  ['a slip', 'Quenby Ornithologcal Institute', 'Quenby Ornithological Institute'],
  ['an acronym beside the name', 'Tidal Energy Research Board (TERB)', 'Tidal Energy Research Board'],
  ['an acronym within it', 'YMCA of Pellbrook', 'Young Men’s Christian Association of Pellbrook'],
  ['a trailing place', 'Ostrander Eye Institute, Boise, Idaho', 'Ostrander Eye Institute'],
  ['a parent body before it', 'Treasury | Office of Harbour Dredging', 'Office of Harbour Dredging'],
  ['an alias in the register', 'Pedal Works', {names: ['Cycling Coalition of Marlow', 'Pedal Works']}],
  ['an alias in the list', {names: ['Pedal Works', 'Cycling Coalition of Marlow']}, 'Cycling Coalition of Marlow'],
  ['a script without spaces', '緑川科学財団', '緑川科学財団'],
])('sees through %s', async (_, ours, theirs) => {
  expect(await registerOf(theirs).sure(ours)).toBe('0');
});

test.each([
  ['only common words agree', 'Alderney Family Foundation', 'Birchall Family Foundation'],
  ['one is the other’s foundation', 'Marlow Hospital', 'Marlow Hospital Foundation'],
  ['the numbers in the names differ', 'Elm Court Housing II', 'Elm Court Housing III'],
  ['only initials agree', 'TERB', 'Tidal Energy Research Board'],
  ['a common name is another country’s', 'Ministry of Education, Peru', 'Ministry of Education'],
  [
    'the state differs',
    {names: ['Hope Harbor'], region: 'Maine', city: 'Bath'},
    {names: ['Hope Harbor'], region: 'TX', city: 'Waco'},
  ],
  [
    'a branch is named after its campus',
    'Wexcombe College',
    {names: ['Order of the Quill', 'Wexcombe College'], isBranch: true},
  ],
])('accepts nothing when %s', async (_, ours, theirs) => {
  expect(await registerOf(theirs).sure(ours)).toBeUndefined();
});

test('an acronym alone finds its name, for a person to judge', async () => {
  expect(await registerOf('Tidal Energy Research Board').match('TERB')).toMatchObject([{entry: {id: '0'}}]);
});

test('"not in this register" is an answer', async () => {
  expect(await registerOf('Harrowgate Trust').match('Zennor Lifeboat Guild')).toEqual([]);
});

describe('three Smith Family Foundations', () => {
  const {match, sure} = registerOf(
    ...['Akron', 'Dayton', 'Toledo'].map(city => ({names: ['Smith Family Foundation'], city})),
  );

  test('go to a person', async () => {
    const matches = await match('The Smith Family Foundation');
    expect(matches.map(({confidence}) => confidence < 40)).toEqual([true, true, true]);
    expect(matches[0].reasons).toContain('Another row fits about as well');
  });

  test('unless the place tells them apart', async () => {
    expect(await sure({names: ['Smith Family Foundation'], city: 'Dayton'})).toBe('1');
  });
});

test('a parent and its branch go to a person', async () => {
  const {match, sure} = registerOf('Lantern League', {names: ['Lantern League', 'Marlow Branch']});
  expect(await sure('Lantern League')).toBeUndefined();
  expect(await match('Lantern League')).toHaveLength(2);
});

describe('a number or a domain', () => {
  const {match, sure} = registerOf(
    {names: ['Old Name Society'], numbers: ['042103594'], website: 'https://www.oldname.example/'},
    {names: ['Marlow Almshouses'], numbers: ['207076'], website: 'marlow.example'},
    {names: ['Marlow Bread Dole'], numbers: ['207076'], website: 'marlow.example'},
    {names: ['Page Keepers'], website: 'facebook.com/keepers'},
    {names: ['Parish Choir'], website: 'host.example/choir'},
  );

  test.each([{numbers: ['04-2103594']}, {numbers: ['42103594']}, {website: 'oldname.example'}])(
    'settles it: %j',
    async clue => {
      expect(await match({names: ['Renamed'], ...clue})).toMatchObject([{entry: {id: '0'}, confidence: 99}]);
    },
  );

  test.each([
    {numbers: ['207076']},
    {website: 'marlow.example'},
    {website: 'facebook.com/others'},
    {website: 'facebook.com/keepers'},
    {website: 'host.example/scouts'},
  ])('settles nothing when it is shared: %j', async clue => {
    expect(await sure({names: ['Renamed'], ...clue})).toBeUndefined();
  });

  test('that is shared leaves the name to decide', async () => {
    expect(await sure({names: ['Marlow Bread Dole'], numbers: ['207076']})).toBe('2');
  });

  test('that differs keeps a namesake from being accepted', async () => {
    expect(await sure({names: ['Old Name Society'], numbers: ['99-9999999']})).toBeUndefined();
  });
});

test.each([
  [
    '12 Elm St, Suite 4, Salem, MA 01970-1234',
    {street: '12 Elm St, Suite 4', city: 'Salem', region: 'MA', postcode: '01970-1234'},
  ],
  ['3 Mill Lane, Leeds LS1 4AB', {street: '3 Mill Lane, Leeds', postcode: 'LS1 4AB'}],
  ['Erlenweg 5, 04109 Leipzig', {street: 'Erlenweg 5', city: 'Leipzig', postcode: '04109'}],
])('reads the parts of %s', (address, parts) => {
  expect(identityFrom(role => (role === 'address' ? [address] : []))).toMatchObject(parts);
});

test('any text gives confidences from 1 to 99, best first', async () => {
  const {match} = registerOf('Harrowgate Trust', '(((', '???');
  const text = fc.array(
    fc.oneof(fc.string({unit: 'binary'}), fc.constantFrom('Harrowgate', 'Trust', '(', ',', '|', 'the')),
  );
  await fc.assert(
    fc.asyncProperty(text, async words => {
      const all = words.join(' ');
      const confidences = (await match({names: [all], city: all, numbers: [all], website: all})).map(
        each => each.confidence,
      );
      expect(confidences).toEqual(confidences.filter(each => each >= 1 && each <= 99).sort((a, b) => b - a));
    }),
    {seed: 21, numRuns: 100},
  );
});
