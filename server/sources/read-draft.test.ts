import {expect, test} from 'vitest';
import {quoteFinder} from './quotes.ts';
import {readDraft} from './read-draft.ts';

const [A, B] = ['https://a.example/x', 'https://b.example/y'];
const cited = (text: string) => readDraft(text).citations.map(({url, marker}) => url ?? marker);
const quoted = (text: string) =>
  readDraft(text).quotations.map(({text, citations}) => [text, ...citations.map(({url, marker}) => url ?? marker)]);

test.each([
  [`See [one](${A}), <${B}> and ${A}.`, [A, B, A]],
  [`One.[^n] Two [2, 3].\n\n[^n]: [Title](${A})\n\n[2] ${B}`, [A, B, '3', A, B]],
  [`See [the report][r].\n\n[r]: ${A}`, [A, A]],
  [`One [1].\n\n1. Title ${A}`, [A, A]],
  [`\`${A}\` ![](${B}) in [2024], \\[1]\n\n\`\`\`\n[^x] ${A}\n\`\`\``, []],
])('finds the citations of %j', (text, expected) => expect(cited(text)).toEqual(expected));

test.each([
  [
    `"One two three"[^a][^b] and “four five six”.[^c]`,
    [
      ['One two three', 'a', 'b'],
      ['four five six', 'c'],
    ],
  ],
  [`As [it](${A}) says, “one two three”. Other things too.[^b]`, [['one two three', A]]],
  [`It says:[^a]\n\n> One two\n> three.`, [['One two three.', 'a']]],
  [`> One two three.\n> — [The report](${A})`, [['One two three.', A]]],
  [`The funder’s view is ‘it isn’t worth it’.[^a]`, [['it isn’t worth it', 'a']]],
  [`A so-called "gate" and ["A title in quotes"](${A} "A tool tip here").`, []],
  ['"Nobody cites this one."', [['Nobody cites this one.']]],
])('finds the quotations of %j', (text, expected) => expect(quoted(text)).toEqual(expected));

test.each([
  ['THE TRUST’S income rose', true],
  ["[t]he trust's income … last year", true],
  ['last year … income rose', false],
  ['rose by 5%', false],
  ['5% to', false],
  ['to $40,000', false],
  ['income rose by 3.5% to £40,000', true],
  ['come rose', false],
  ['港は静か', true],
  ['…', false],
])('looks for %j in a text', (quotation, found) => {
  expect(
    quoteFinder('The trust’s income rose\nby 3.5% to £40,000 last year. 朝の港は静かだ。')(quotation) !== undefined,
  ).toBe(found);
});

test.each([
  ['The scheme did not reduce', '', false],
  ['… did not reduce rough sleeping …', '', false],
  ['did … reduce', 'It leaves out “not”.', true],
  ['did [...] reduce', 'It leaves out “not”.', true],
  ['Staff [never] said so', 'It puts in “never”.', true],
  ['reached [90%] of people', 'It leaves out “12%”, and puts in “90%”.', true],
  ['We … promise more', "It leaves out “can't”.", true],
  ['効果は…と報告', 'It leaves out “なかった”.', true],
  ['Staff said … at the time', 'It leaves out “so quite openly”.', false],
  ['[The pilot] did not reduce', 'It puts in “The pilot”.', false],
])('says what %j changes', (quotation, changes, mayMislead) => {
  const find = quoteFinder(
    'The scheme did not reduce rough sleeping. It reached 12% of people. Staff said so quite openly at the time. We can’t promise more. 効果はなかったと報告した。',
  );
  expect([find(quotation), find('We can')]).toEqual([{changes, mayMislead}, undefined]);
});

test.each([
  ['Costs rose 40%.[^a] Beds fell to 1,200. Nobody knows why [1].', ['Beds fell to 1,200.']],
  [`Costs rose by £2000. [The report](${A}) counts 3 million.`, ['Costs rose by £2000.']],
  ['- Two thirds stayed\n- 12 left [^a]', ['Two thirds stayed']],
  ['# 10 findings\n\n1. In 2023/24, COVID-19 eased, as Table 2 and `x = 5` show on 3 May 2024.', []],
])('finds the figures that cite nothing in %j', (text, expected) => {
  expect(readDraft(text).uncitedFigures.map(each => each.text)).toEqual(expected);
});
