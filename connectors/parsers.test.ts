import * as fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {anyDay, holds, scraps} from '../zero-schema/testing/properties.ts';
import {parseProfile} from './extractors/profiles/profile-url.ts';
import {parsePost} from './extractors/stories/social-post.ts';
import {parseAllowList} from './http/addresses.ts';
import {parseRetryAfter} from './http/retry-after.ts';
import {readDate} from './pages/read-date.ts';
import {readFeed} from './providers/feed/read-feed.ts';
import {toItem} from './providers/shared/hits.ts';
import {splitSites} from './providers/shared/query-text.ts';

const NOW = new Date('2026-06-01T12:00:00Z');
const inWords = (day: Date, locale: string) => day.toLocaleDateString(locale, {timeZone: 'UTC', dateStyle: 'long'});

describe('dates', () => {
  test('a day on a page is read in the words of many languages', () =>
    holds([anyDay, fc.constantFrom(...'en-GB en-US de fr es it pt nl sv da pl cs ru'.split(' '))], (day, locale) => {
      expect(readDate(`News · ${inWords(day, locale)} · 3 min`, {language: locale})).toBe(day.toISOString());
    }));

  test('a day from a service is read as it was written, and an unclear one is never guessed', () =>
    holds(
      [anyDay],
      day => {
        const clear = [day.toISOString(), day.toUTCString(), inWords(day, 'en-GB'), inWords(day, 'en-US')];
        expect(clear.map(text => readDate(text, {now: NOW}))).toEqual(clear.map(() => day.toISOString()));
        const slashed = readDate(day.toLocaleDateString('en-GB', {timeZone: 'UTC'}));
        expect([day.toISOString(), undefined]).toContain(slashed);
      },
      100,
    ));

  test('any text gives a real day or none', () =>
    holds([scraps(...'2026 31 02 0 99 - / . : T Z May de th +'.split(' '), ' ')], text => {
      for (const date of [readDate(text), readDate(text, {now: NOW})]) {
        if (date) expect(new Date(date).toISOString()).toBe(date);
      }
    }));

  test('a Retry-After is the same wait as seconds or as a date, and never negative', () =>
    holds([fc.nat(1e6), scraps('-', '1', '.', 'e', ':', '00:00:00', ' ', 'Jan')], (seconds, junk) => {
      const wait = (value: string) => parseRetryAfter({'retry-after': value}, NOW);
      expect([wait(` ${seconds}`), wait(new Date(NOW.getTime() + seconds * 1000).toUTCString())]).toEqual([
        seconds,
        seconds,
      ]);
      expect(wait(junk) ?? 0).toBeGreaterThanOrEqual(0);
    }));
});

describe('addresses', () => {
  const platform = fc.constantFrom(
    ...'x.com facebook.com linkedin.com instagram.com youtube.com bsky.app en.wikipedia.org social.example'.split(' '),
  );
  const path = scraps(...'/ @ acme company in profile status posts wiki channel . % %20 ? id= # 1'.split(' '));

  test('a profile’s address is a web address that names the same profile', () =>
    holds(
      [platform, path],
      (host, rest) => {
        const profile = parseProfile(`https://${host}/${rest}`);
        if (profile) expect(parseProfile(profile.url)).toMatchObject({platform: profile.platform, url: profile.url});
        expect(parsePost(`https://${host}/${rest}`)?.authorUrl ?? 'https://').toMatch(/^https:\/\//);
        expect(parseProfile(`javascript://${host}/${rest}`)).toBeNull();
      },
      3000,
    ));

  test('the allow list lets through what it names and nothing beside it', () =>
    holds([fc.nat(254), fc.integer({min: 1, max: 65_534}), fc.constantFrom(',', ' ', '; ')], (last, port, gap) => {
      const allows = parseAllowList([`127.0.0.${last}:${port}`, `search${last}.test`].join(gap));
      expect([allows(`127.0.0.${last}`, port), allows(`search${last}.test`, port)]).toEqual([true, true]);
      const beside = [
        allows(`127.0.0.${last}`, port + 1),
        allows(`127.0.0.${last + 1}`, port),
        allows(`a.search${last}.test`, port),
      ];
      expect(beside).toEqual([false, false, false]);
    }));

  test('sites come out of a query, and its words stay', () =>
    holds([fc.array(fc.domain(), {minLength: 1, maxLength: 3}), fc.lorem()], (sites, words) => {
      expect(splitSites(`${words} (${sites.map(site => `site:${site}`).join(' OR ')})`)).toEqual({words, sites});
    }));
});

test('a feed, whole or cut anywhere, gives only web addresses', () =>
  holds(
    [
      fc.array(fc.constantFrom('/a', 'https://news.example/b?c=1&amp;d=2', 'javascript:alert(1)', 'data:,a', ''), {
        maxLength: 4,
      }),
      fc.nat(),
    ],
    (links, cut) => {
      const entries = links.map(link => `<item><title>A &lt;b&gt;post</title><link>${link}</link></item>`);
      const feed = Buffer.from(`<rss version="2.0"><channel><title>News</title>${entries.join('')}</channel></rss>`);
      const urlsIn = (bytes: Buffer) =>
        (readFeed({url: 'https://news.example/feed', headers: {}, body: bytes}, NOW) ?? []).flatMap(
          hit => toItem(hit)?.url ?? [],
        );
      expect(urlsIn(feed)).toHaveLength(links.filter(link => /^\/|^https/.test(link)).length);
      expect(urlsIn(feed.subarray(0, cut % feed.length)).filter(url => !url.startsWith('https://'))).toEqual([]);
    },
    200,
  ));
