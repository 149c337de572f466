import {expect, test} from 'vitest';
import {claims, entity, wikidataReplies} from '../shared/testing/invented-replies.ts';
import {answer, fire} from '../shared/testing/loopback.ts';

const SITE = {P856: 'https://www.thornmeade.example'};
const own = entity(
  'Q2',
  'Thornmeade Trust',
  {
    ...SITE,
    P1581: 'https://thornmeade.example/blog',
    P2002: 'qb',
    P4264: 'qb',
    P2013: 'qb',
    P2003: 'qb',
    P2397: 'UC1',
    P12361: 'qb.example',
    P4033: 'qb@hall.example',
  },
  {sitelinks: {commonswiki: {title: 'Category:Q'}, dewiki: {title: 'Thornmeade Trust'}}, aliases: []},
);
const namesake = entity('Q1', 'Thornmeade Trust', {P856: 'https://other.example', P2002: 'other'});
const lookUp = (entities, input) => fire('wikidata', wikidataReplies(...entities), input);

test.each([
  ['website', 'https://www.thornmeade.example/'],
  ['news-page', 'https://thornmeade.example/blog'],
  ['x', 'https://x.com/qb'],
  ['linkedin', 'https://www.linkedin.com/company/qb'],
  ['facebook', 'https://www.facebook.com/qb'],
  ['instagram', 'https://www.instagram.com/qb'],
  ['youtube', 'https://www.youtube.com/channel/UC1'],
  ['bluesky', 'https://bsky.app/profile/qb.example'],
  ['mastodon', 'https://hall.example/@qb'],
  ['wikipedia', 'https://de.wikipedia.org/wiki/Thornmeade_Trust'],
])('gives the %s of the entry that has the record’s domain', async (want, url) => {
  const {items, notes} = await lookUp([namesake, own], {want});
  expect(items).toMatchObject([{url}]);
  expect(items[0].confidence).toBeGreaterThanOrEqual(80);
  expect(notes[0]).toContain('other.example');
});

test('a namesake on another domain is not offered, unless the website is what is wanted', async () => {
  expect((await lookUp([namesake], {want: 'x'})).outcome).toBe('not_found');
  expect((await lookUp([namesake], {want: 'website'})).items).toMatchObject([{confidence: 65}]);
});

test('without a website, namesakes are all offered and none is sure', async () => {
  const {items} = await lookUp([namesake, own], {want: 'x', website: null});
  expect(items.map(({confidence}) => confidence)).toEqual([45, 45]);
});

test('deprecated, ended and valueless claims are skipped', async () => {
  const claim = (value, more) => ({...claims({P2002: value}).P2002[0], ...more});
  const P2002 = [
    claim('wrong', {rank: 'deprecated'}),
    claim('old', {qualifiers: {P582: []}}),
    {mainsnak: {}},
    claim('now'),
  ];
  const {items} = await lookUp([{...own, claims: {...claims(SITE), P2002}}], {want: 'x'});
  expect(items).toMatchObject([{url: 'https://x.com/now'}]);
});

test('a feed points to the page above it', async () => {
  const withFeed = entity('Q2', 'Thornmeade Trust', {...SITE, P1019: 'https://thornmeade.example/news/feed/'});
  expect((await lookUp([withFeed], {want: 'news-page'})).items).toMatchObject([
    {url: 'https://thornmeade.example/news/'},
  ]);
});

test('a name is tried again without its article and legal form', async () => {
  const answers = [answer({search: []}), ...wikidataReplies(own)];
  const {outcome, requests} = await fire('wikidata', answers, {want: 'x', name: 'The Thornmeade Trust, Inc.'});
  expect(requests[1].url.searchParams.get('search')).toBe('Thornmeade Trust');
  expect(outcome).toBe('found');
});

test('a throttle on the second request is still a throttle', async () => {
  const answers = [wikidataReplies(own)[0], answer('', 429, {'retry-after': '5'})];
  expect(await fire('wikidata', answers, {want: 'x'})).toMatchObject({outcome: 'rate_limited', retryAfterSeconds: 5});
});

test.each([
  ['email', {P968: 'mailto:hello@thornmeade.example'}, 'hello@thornmeade.example'],
  ['phone', {P1329: '+44-20-7946-0011'}, '+44 20 7946 0011'],
  ['address', {P6375: {text: '4 Sluice Lane, Ely', language: 'en'}}, '4 Sluice Lane, Ely'],
  ['founded', {P571: {time: '+1987-00-00T00:00:00Z', precision: 9}}, '1987'],
  ['founded', {P571: {time: '+1900-00-00T00:00:00Z', precision: 7}}, undefined],
  ['registration-number', {P3057: '1990001'}, '1990001'],
])('gives its %s as a value', async (want, values, value) => {
  const {items} = await lookUp([entity('Q2', 'Thornmeade Trust', {...SITE, ...values})], {want});
  expect(items).toMatchObject(value ? [{value, url: 'https://www.wikidata.org/wiki/Q2'}] : []);
});

test('a leader’s name is looked up, and is not sure', async () => {
  const replies = wikidataReplies(entity('Q2', 'Thornmeade Trust', {...SITE, P169: {id: 'Q9'}}));
  const names = answer({entities: {Q9: entity('Q9', 'Ada Quill', {})}});
  const {items} = await fire('wikidata', [...replies, names], {want: 'leader'});
  expect(items).toMatchObject([{value: 'Ada Quill', quote: 'Ada Quill'}]);
  expect(items[0].confidence).toBeLessThan(70);
});
