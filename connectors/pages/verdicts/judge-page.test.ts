import {describe, expect, it} from 'vitest';
import {explainError} from '../../http/failure.ts';
import {ADDRESS, jsonLd, page, paragraphs, REPORT, replyOf, story, TITLE} from '../reader/testing/documents.ts';
import {judgePage, needsNonsenseCheck} from './judge-page.ts';
import {placeholderReason} from './placeholder.ts';

const judge = (body, {claimedTitle, nonsenseReply, ...reply} = {}) =>
  judgePage({url: ADDRESS, claimedTitle, nonsenseReply, reply: replyOf(body, reply)});
const verdict = async (...args) => (await judge(...args)).verdict;
const NOT_FREE = {head: jsonLd({isAccessibleForFree: 'False'})};
const bare = (title, body = '') => page(`<h1>${title}</h1>${body}`, {title});

describe('pages', () => {
  it.each([
    ['verified-accessible', 'an article', story(12)],
    ['verified-accessible', 'a metered article given whole', story(40, '<p>Subscribe to continue</p>', NOT_FREE)],
    ['verified-accessible', 'a newsletter box', story(6, '<p>Subscribe to our newsletter</p>')],
    ['verified-accessible', 'an article about walls', bare('Are you a robot? This domain is for sale', paragraphs(20))],
    ['verified-accessible', 'a passive bot script', story(6, '<script src="/_Incapsula_Resource?a=1"></script>')],
    ['verified-gated', 'a teaser', story(2, '<p>Subscribe to continue reading.</p>')],
    ['verified-gated', 'a French teaser', story(3, '<p>La suite est réservée aux abonnés.</p>')],
    ['verified-gated', 'a teaser marked in JSON-LD', story(4, '', NOT_FREE)],
    ['verified-gated', 'a vendor’s container', story(2, '<div id="poool-widget"></div>')],
    ['verified-gated', 'a sign-in form', bare('Anmelden', '<input type="password">')],
    ['dead', 'a soft 404', bare('Pagina niet gevonden')],
    ['dead', 'a removed post', bare('Clips', '<p>This clip has been removed.</p>')],
    ['dead', 'a domain for sale', bare('Welcome', '<p>Diese Domain steht zum Verkauf!</p>')],
    ['dead', 'a parking script', '<script>window.location.href="/lander"</script>'],
    ['thin', 'an app shell', '<title>App</title><div id="root"></div><script src="/app.js"></script>'],
    ['thin', 'a stub', story(1)],
    ['unchecked', 'a challenge', '<script src="https://ct.captcha-delivery.com/c.js"></script>'],
    ['unchecked', 'a Spanish challenge', bare('Un momento…')],
    ['unchecked', 'an outage', bare('Error establishing a database connection')],
  ])('%s: %s', async (wanted, _, html) => {
    expect(await verdict(html)).toBe(wanted);
  });

  it('keeps the details of a real page, and none of a wall', async () => {
    expect(await judge(story(12))).toMatchObject({title: TITLE, text: expect.stringContaining('On day 11')});
    expect(await judge(bare('Access denied'))).toMatchObject({title: null, text: '', cause: 'blocked'});
  });
});

describe('statuses and failures', () => {
  it.each([
    [404, 'dead', undefined],
    [410, 'dead', undefined],
    [401, 'verified-gated', undefined],
    [403, 'unchecked', 'blocked'],
    [429, 'unchecked', 'throttled'],
    [503, 'unchecked', 'service-down'],
    [999, 'unchecked', 'blocked'],
  ])('%i is %s', async (status, wanted, cause) => {
    const got = await judge(bare('Sorry'), {status});
    expect([got.verdict, got.cause]).toEqual([wanted, cause]);
  });

  it('lets the body tell a paywall from a bot wall', async () => {
    expect(await verdict(story(2, '<p>Subscribe to read</p>'), {status: 403})).toBe('verified-gated');
    expect(await verdict(bare('Are you a robot?'), {status: 401})).toBe('unchecked');
  });

  it.each([
    ['ENOTFOUND', 'dead'],
    ['EAI_AGAIN', 'unchecked'],
    ['ETIMEDOUT', 'unchecked'],
  ])('%s is %s', async (code, wanted) => {
    const reply = explainError(Object.assign(new Error(code), {code}), new URL(ADDRESS));
    expect((await judgePage({url: ADDRESS, reply})).verdict).toBe(wanted);
  });
});

describe('redirects and nonsense paths', () => {
  const home = bare('Estuary Post', paragraphs(10, 'harbour'));

  it('calls a redirect to the homepage dead, unless the page moved to a site of its own', async () => {
    expect(await verdict(home, {url: 'https://harbourpost.example/en/'})).toBe('dead');
    expect(await verdict(story(12), {url: 'https://harbourpost.example/?p=12'})).toBe('verified-accessible');
    expect(await verdict(story(12), {url: 'https://reeds.example/', claimedTitle: TITLE})).toBe('verified-accessible');
    expect(await verdict(home, {url: 'https://reeds.example/', claimedTitle: TITLE})).toBe('dead');
  });

  it('calls a page dead when any address gives it', async () => {
    const nonsenseReply = replyOf(home, {url: 'https://harbourpost.example/news/no-such-page'});
    expect(await verdict(home, {nonsenseReply})).toBe('dead');
    expect(await verdict(story(12), {nonsenseReply})).toBe('verified-accessible');
    expect(await verdict(home, {nonsenseReply: {...nonsenseReply, status: 404}})).toBe('verified-accessible');
  });

  it('asks for the comparison only when the title has not settled it', async () => {
    const needs = async (claimedTitle, status = 200) => {
      const check = {url: ADDRESS, claimedTitle, reply: replyOf(story(12), {status})};
      return needsNonsenseCheck(check, await judgePage(check));
    };
    const answers = [
      await needs(TITLE),
      await needs(null),
      await needs('Quarterly bond yields'),
      await needs(null, 404),
    ];
    expect(answers).toEqual([false, true, true, false]);
  });
});

describe('claimed titles', () => {
  it.each([
    ['Volunteers restore the sa...', 'verified-accessible'],
    ['[PDF] VOLUNTEER RESTORES SALT MARSHES - Estuary Post', 'verified-accessible'],
    ['Estuary Post', 'verified-accessible'],
    ['Council raises parking fees | Estuary Post', 'title-swapped'],
    ['The price of salt in the Roman empire', 'title-swapped'],
  ])('%s is %s', async (claimedTitle, wanted) => {
    const head = '<meta property="og:site_name" content="Estuary Post">';
    expect(await verdict(story(12, '', {head}), {claimedTitle})).toBe(wanted);
  });

  it('checks a PDF by its opening text', async () => {
    expect(await verdict(REPORT, {claimedTitle: 'Survey of the salt marsh'})).toBe('verified-accessible');
    expect(await verdict(REPORT, {claimedTitle: 'Quarterly bond yields'})).toBe('title-swapped');
    expect(await judge('%PDF-1.4 cut')).toMatchObject({verdict: 'unchecked', cause: 'unreadable'});
  });
});

describe('placeholderReason', () => {
  it.each([
    'https://www.example.com/report',
    'https://tides.example/report/XXXXX',
    'https://tides.example/path/to/report',
    'https://tides.example/{id}',
    'tides',
  ])('refuses %s', address => expect(placeholderReason(address)).toEqual(expect.any(String)));

  it.each([ADDRESS, 'https://counterexample.com/', 'https://tides.example/css/placeholder-text?f={"a":1}'])(
    'allows %s',
    address => expect(placeholderReason(address)).toBeNull(),
  );
});
