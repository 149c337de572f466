import {expect, test} from 'vitest';
import {identityOf} from './identity.ts';
import {sift} from './sift.ts';

const SITE = 'https://fund.example';
const sifted = (path, title, more = {}) =>
  sift(
    {outcome: 'found', reason: '', items: [{url: SITE + path, title, ...more}]},
    {
      identity: identityOf('The Fund', SITE, []),
      category: 'official',
      contentType: undefined,
      ownSites: [SITE],
      brief: '',
      withinDays: undefined,
      now: new Date(),
    },
  ).items[0];

test('an address gives the date and the headline that a list lacks', () => {
  expect(sifted('/posts/2016/04/a-bad-deal', 'https://fund.example/posts...')).toMatchObject({
    title: 'A bad deal',
    publishedAt: '2016-04-01T00:00:00.000Z',
    details: {dated: 'month'},
  });
  expect(sifted('/events/board-meeting-20190918/', 'Click here')).toMatchObject({
    title: 'Board meeting',
    publishedAt: '2019-09-18T00:00:00.000Z',
  });
});

test('an undated page outside the news is doubtful', () => {
  expect(sifted('/what-are-you-looking-for/', 'Buy a property').confidence).toBeLessThan(50);
  expect(sifted('/news/a-new-roof-for-the-hall/', 'A new roof for the hall').confidence).toBe(96);
});

test.each([
  ['Spring round opens for wetland projects', 'open-call'],
  ['Call for proposals: river health', 'open-call'],
  ['Charities call for reform of rent law', undefined],
  ['New chief executive named', 'leadership'],
  ['Our director steps down after ten years', 'leadership'],
  ['Our director on the new rules', undefined],
  ['Fund awards £1.2m to twelve projects', 'grants-made'],
  ['Nine new grants for peat restoration', 'grants-made'],
  ['Trust receives £50,000 award', undefined],
  ['Annual review 2026', 'report'],
  ['New report: rivers are warming', 'report'],
  ['Study: rivers are warming', 'report'],
  ['Applications now open!', 'open-call'],
  ['Trust appoints Idris Vale as CEO.', 'leadership'],
  ['Study abroad information sessions', undefined],
  ['Clinics extend their evening hours', undefined],
])('“%s” is labelled %s', (title, label) => {
  expect(sifted('/news/one-two-three', title).details.label).toBe(label);
});

test('an open call has its closing date', () => {
  const {details} = sifted('/news/a-b-c', 'Applications open', {excerpt: 'Posted 1 May 2030. Apply by 14 June 2030.'});
  expect(details.closesAt).toBe('2030-06-14T00:00:00.000Z');
});
