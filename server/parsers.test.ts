import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {Refusal} from '../zero-schema/core/verbs/refusal.ts';
import {holds, scraps} from '../zero-schema/testing/properties.ts';
import {readSkill} from './automation/chat/skills.ts';
import {download, safeFileName} from './core/http/download.ts';
import {readDraft} from './sources/read-draft.ts';

test('a skill keeps its description, with either line ending', () =>
  holds(
    [fc.string({minLength: 1}).filter(text => text === text.trim()), fc.constantFrom('\n', '\r\n')],
    (description, end) => {
      const markdown = ['---', 'name: tidy', `description: ${JSON.stringify(description)}`, '---', 'Body', '---'].join(
        end,
      );
      expect(readSkill(markdown, 'own')).toMatchObject({name: 'tidy', description, markdown});
    },
  ));

test('any front matter gives a skill or a refusal', () =>
  holds([scraps('name: a\n', 'description: ', 'b', '\n', '*c', '&c ', '[', '"', ': ', '- ', '<<: ')], front => {
    try {
      expect(readSkill(`---\n${front}\n---`, 'own').name).toBe('a');
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }));

test('each citation in any draft is the text that stands at its place', () =>
  holds(
    [
      scraps(
        '[1]',
        '[^a]',
        '[a](https://a.example/b)',
        'https://c.example',
        ' ',
        '\n',
        '\n\n',
        '> ',
        '“three quoted words”',
        '`',
        ': ',
        '*',
      ),
    ],
    draft => {
      const {citations, quotations} = readDraft(draft);
      for (const {start, end, text} of citations) expect(draft.slice(start, end)).toBe(text);
      for (const quotation of quotations) expect(citations).toEqual(expect.arrayContaining(quotation.citations));
    },
  ));

test('any name makes one file name, which stays inside its header', () =>
  holds(
    [
      fc.oneof(
        scraps('..', '/', '\\', '\r\n', '"', ';', "'", '\0', 'a', ' ', '\ud83d', '%'),
        fc.string({unit: 'binary', maxLength: 200, size: 'max'}),
      ),
    ],
    name => {
      const fileName = `${safeFileName(name)}.csv`;
      expect(fileName).toMatch(/^[^.\s\p{C}/\\][^\p{C}/\\:"]*$/u);
      const header = download(fileName, 'text/csv', (async function* () {})()).headers.get('content-disposition');
      const [, encoded = ''] = /^attachment; filename\*=UTF-8''([\w%.!~-]+)$/.exec(header ?? '') ?? [];
      expect(decodeURIComponent(encoded)).toBe(fileName);
    },
  ));
