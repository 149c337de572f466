import {expect, test} from 'vitest';
import {guessColumns} from './guess-columns.ts';

const guess = table => {
  const values = Object.values(table);
  return guessColumns(
    Object.keys(table),
    values[0].map((_, row) => values.map(column => column[row])),
  );
};
const names = ['Alder Trust', 'Birch Fund'];
const sites = ['alder.example', 'https://birch.example'];
const towns = ['Ayr', 'Rye'];

test.each([
  ['Firmenname', 'Webseite'],
  ['Organisationsname', 'Internet'],
  ['Raison sociale', 'Site web'],
  ['Denominazione', 'Sito web'],
  ['Nazwa', 'Strona WWW'],
  ['Naam', 'Webadres'],
  ['Название', 'Сайт'],
  ['orgName', 'home_page'],
])('%s and %s are known by their headers', (name, site) => {
  const table = {Town: towns, Partner: ['elm.example', 'fir.example'], [name]: names, [site]: sites};
  expect(guess(table)).toEqual({nameColumn: name, urlColumn: site});
});

test('unfamiliar headers are judged by their values', () => {
  expect(guess({a: ['X1', 'X2'], b: names, c: sites})).toEqual({nameColumn: 'b', urlColumn: 'c'});
});

test('e-mail, profiles and pictures are not the website', () => {
  const table = {
    Name: names,
    Contact: ['a@alder.example', 'b@birch.example'],
    'Email domain': sites,
    URL: ['https://www.linkedin.com/company/a', 'https://x.com/b'],
    Picture: ['alder.png', 'birch.jpg'],
  };
  expect(guess(table).urlColumn).toBeNull();
});

test("a person's name is not the organisation's", () => {
  expect(guess({'Contact name': towns, 'First name': towns, Company: names}).nameColumn).toBe('Company');
});

test('an empty column called Website is the website', () => {
  expect(guess({Name: names, Website: ['', '']}).urlColumn).toBe('Website');
});

test('an unlabelled column with a stray value is not the name', () => {
  expect(guess({Code: ['1', '2', '3'], Remark: ['', 'Moved away', '']}).nameColumn).toBeNull();
});

test('beside a company, a bare name is a person, unless the websites are named after it', () => {
  const people = ['Contact One', 'Contact Two'];
  expect(guess({Name: people, Company: names, Website: sites}).nameColumn).toBe('Company');
  expect(guess({Name: people, Company: names, Website: ['a.example', 'b.example']}).nameColumn).toBe('Company');
  expect(guess({Name: names, Organisation: ['Elm Group', 'Fir Group'], Website: sites}).nameColumn).toBe('Name');
  expect(guess({Name: names, Company: ['', ''], Website: sites}).nameColumn).toBe('Name');
});

test('the one funder of a list is not what the list is of', () => {
  const funder = {'Funder name': ['Elm Fund', 'Elm Fund'], 'Funder website': ['elm.example', 'elm.example']};
  expect(guess({...funder, Grantee: names, 'Grantee URL': sites})).toEqual({
    nameColumn: 'Grantee',
    urlColumn: 'Grantee URL',
  });
});
