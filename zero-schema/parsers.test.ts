import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {GRID_SHOW} from './automation/chat/grid-change.ts';
import {readSlash, SLASH_COMMANDS} from './automation/chat/slash.ts';
import {isWebUrl, urlKey} from './core/links/url-key.ts';
import {parseWebsite} from './core/links/website.ts';
import {Refusal} from './core/verbs/refusal.ts';
import {fillTemplate, type Subject, tokensIn} from './enrich/fires/templates.ts';
import {splitAtLinks} from './enrich/prompts/answers.ts';
import {templateParts} from './enrich/prompts/template-parts.ts';
import {dateOf, numberOf} from './sheets/records/cell-values.ts';
import {anyDay, holds, scraps} from './testing/properties.ts';

describe('templates', () => {
  const subjectWith = (name: string, city: string) =>
    ({
      name,
      website: {kind: 'empty'},
      record: {cells: {c: city}},
      columns: [{id: 'c', name: 'City'}],
    }) as unknown as Subject;
  const value = scraps('{{name}}', '{{City}}', '$&', '$1', '{', '}', '\\', 'a').filter(text => text === text.trim());

  test('a value goes in as it is, even one that looks like a token', () =>
    holds([scraps('a', ' ', '"', '$&', '\n'), value, value], (between, name, city) => {
      const template = `{{name}}${between}{{ City }}`;
      expect(tokensIn(template)).toEqual(['name', 'City']);
      expect(fillTemplate(template, subjectWith(name, city))).toBe(name + between + city);
    }));

  test('the parts of any template add up to the text that is sent', () =>
    holds([scraps('{{', '}}', '{', '}', 'name', 'City', '{{name}}', ' ', '\n'), value], (template, city) => {
      const subject = subjectWith('Acme', city);
      const parts = templateParts(template, subject).map(({text}) => text);
      expect(parts.join('')).toBe(fillTemplate(template, subject));
    }));
});

describe('addresses', () => {
  const host = fc.stringMatching(/^[a-v][a-z0-9]{0,8}(\.[a-z]{2,5}){1,2}$/);
  const path = fc.stringMatching(/^(\/[a-z0-9]{1,6}){0,3}$/);
  const typed = scraps(
    ...'http https :// : / . @ www. acme .org javascript: data: ( ) é # ? % [ ] 1'.split(' '),
    ' ',
    '\n',
  );

  test('a website is read the same however it is wrapped', () =>
    holds(
      [
        host,
        path,
        fc.constantFrom('', 'https://', 'HTTPS://', 'https:/', 'https//'),
        fc.constantFrom(' _ ', '<_>', '_.', '\u200b_'),
      ],
      (name, rest, scheme, wrapping) => {
        const url = `https://${name}${rest || '/'}`;
        expect(parseWebsite(wrapping.replace('_', scheme + name + rest))).toEqual({kind: 'address', url, host: name});
      },
    ));

  test('any text gives a reason, or a plain web address', () =>
    holds([typed], text => {
      const website = parseWebsite(text);
      if (website.kind !== 'address') return expect(website.kind === 'empty').toBe(text.trim() === '');
      const {protocol, username, password, hostname} = new URL(website.url);
      expect([protocol.replace('s', ''), username + password, hostname]).toEqual(['http:', '', website.host]);
    }));

  test('only http and https count as links', () =>
    holds([typed], text => {
      if (isWebUrl(text)) expect(new URL(text).protocol).toMatch(/^https?:$/);
      expect(isWebUrl(`javascript:${text}`)).toBe(false);
    }));

  test('spellings of one page share a key, and other pages do not', () =>
    holds([host, path, fc.nat()], (name, rest, page) => {
      const key = urlKey(`https://${name}${rest}?p=${page}`);
      expect(urlKey(`http://WWW.${name.toUpperCase()}${rest}/?utm_source=a&p=${page}&fbclid=b#top`)).toBe(key);
      expect(urlKey(`https://${name}${rest}?p=${page + 1}`)).not.toBe(key);
      expect(urlKey(`https://${name}${rest}/more?p=${page}`)).not.toBe(key);
    }));

  test('finding the links in an answer changes none of its text', () =>
    holds([typed], text => {
      const stretches = splitAtLinks(text);
      expect(stretches.map(each => each.text).join('')).toBe(text);
      expect(stretches.filter(({url}) => url && !/^https?:\/\//.test(url))).toEqual([]);
    }));
});

describe('typed values', () => {
  test('an amount is read as people in several countries write it', () =>
    holds(
      [fc.integer({min: -1e11, max: 1e11}), fc.constantFrom('en-GB', 'de', 'fr', 'de-CH', 'en-IN')],
      (cents, locale) => {
        const written = (cents / 100).toLocaleString(locale, {minimumFractionDigits: 2});
        expect([numberOf(written), numberOf(`€ ${written}`), numberOf(`${written} EUR`)]).toEqual(
          Array(3).fill(cents / 100),
        );
      },
    ));

  test('a day is read in each clear form, and never as another day', () =>
    holds([anyDay], day => {
      const written = (locale: string, options = {}) => day.toLocaleDateString(locale, {timeZone: 'UTC', ...options});
      const clear = [
        day.toISOString(),
        written('de'),
        ...['en-GB', 'en-US'].map(each => written(each, {dateStyle: 'long'})),
      ];
      expect(clear.map(dateOf)).toEqual(clear.map(() => day.getTime()));
      for (const locale of ['en-GB', 'en-US']) expect([day.getTime(), null]).toContain(dateOf(written(locale)));
    }));

  test('any text gives a finite number or none', () =>
    holds([scraps(...'1 0 999 2026 e , . - / ( ) € May T :'.split(' '), ' ')], text => {
      for (const value of [numberOf(text), dateOf(text)]) expect(value === null || Number.isFinite(value)).toBe(true);
    }));
});

describe('slash commands', () => {
  const spot = {sheetId: 's', recordId: 'r', bundleKey: 'news-page', filter: [], columns: [{id: 'c', name: 'a.b'}]};

  test('a verb gets exactly the arguments that were typed', () =>
    holds([fc.dictionary(fc.stringMatching(/^[a-z]{1,5}$/), fc.oneof(fc.string(), fc.nat()))], args => {
      const call = readSlash(`/cell.set  ${JSON.stringify(args, null, 1)}`, spot);
      expect(call).toEqual({verb: 'cell.set', args: {sheetId: 's', recordId: 'r', ...args}});
    }));

  test('any line gives a call on the open sheet, row or grid, or a refusal', () =>
    holds(
      [scraps(...SLASH_COMMANDS.map(({name}) => name), ' ', '\n', 'a.b', '1', '-', '{', '}', 'null', '"')],
      line => {
        try {
          const {verb, args} = readSlash(`/${line}`, spot);
          expect(args.sheetId === 's' || args.recordId === 'r' || verb === GRID_SHOW).toBe(true);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
      },
    ));
});
