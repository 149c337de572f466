import {expect, test} from 'vitest';
import {mentionBeingTyped, mentionedIn} from './mentions.ts';

const people = ['Research Desk', 'Research', 'Grants North', 'Grants South', 'Économe Bureau'].map(name => ({name}));

test.each([
  ['Ask @research desk, please', ['Research Desk']],
  ['@Research, and again @Research.', ['Research']],
  ['(@econome) and @Grants South', ['Économe Bureau', 'Grants South']],
  ['@Grants could be either', []],
  ['@Researchers, @ Research', []],
  ['desk@research.example, https://video.example/@research, @research@social.example', []],
])('%s', (text, names) => {
  expect(mentionedIn(text, people).map(({name}) => name)).toEqual(names);
});

test('an unfinished name is offered its endings, and a finished one is not', () => {
  expect(mentionBeingTyped('See @gr', people)).toEqual({start: 4, matches: [people[2], people[3]]});
  expect(mentionBeingTyped('@sou', people)?.matches).toEqual([people[3]]);
  for (const text of ['@Grants South', '@Grants South ', 'desk@re', 'no sign'])
    expect(mentionBeingTyped(text, people)).toBeUndefined();
});
