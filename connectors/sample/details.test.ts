import {afterAll, expect, test} from 'vitest';
import {READY_QUESTIONS} from '../../zero-schema/enrich/packs/site-packs.ts';
import {createHttpClient} from '../http/client.ts';
import {runConversation} from '../http/converse.ts';
import {readArticle} from '../pages/reader/read-article.ts';
import {CONNECTORS} from '../registry.ts';
import {fundingOf} from './detail-pages.ts';
import {detailsOf} from './details.ts';
import {ORGANISATIONS} from './organisations.ts';
import {startSampleWeb} from './server.ts';
import {dateOf} from './text.ts';

const sample = await startSampleWeb();
const client = createHttpClient({allowHosts: '', sample});
afterAll(() => Promise.all([client.close(), sample.close()]));

const READABLE = ORGANISATIONS.filter(({quirk}) => quirk !== 'forbidden' && quirk !== 'robots');

async function reuse(request, send) {
  const reply = await send();
  return request.url.endsWith('.pdf') ? {...reply, pdfText: (await readArticle(reply)).text} : reply;
}

async function fire(org, want, params = {}) {
  const input = {name: org.name, website: `https://${org.host}/`, country: org.country, want, params, now: new Date()};
  return (await runConversation(CONNECTORS.site.converse(input), {client, reuse})).interpretation.items;
}
const sure = async (org, want) =>
  (await fire(org, want)).filter(({confidence}) => confidence >= 80).map(item => item.value ?? item.url);
const ending = phone => phone.replace(/\D/g, '').slice(-7);

test.each(READABLE)('the site of $name gives its own details, and none of the decoys', async org => {
  const details = detailsOf(org);
  expect(await sure(org, 'description')).toEqual([expect.stringContaining(org.name)]);
  expect(await sure(org, 'email')).toEqual([details.email]);
  expect((await fire(org, 'phone')).map(({value}) => ending(value))).toEqual([ending(details.phone)]);
  expect(await sure(org, 'phone')).toHaveLength(1);
  expect((await fire(org, 'address')).map(({value}) => value)).toEqual([details.address.join(', ')]);
  for (const [part, value] of Object.entries({
    street: details.street,
    city: org.city,
    postcode: details.postcode,
    country: org.country,
  }))
    expect(await sure(org, part)).toEqual([value]);
  expect(await sure(org, 'founded')).toEqual([String(details.founded)]);
  expect(await sure(org, 'leader')).toEqual([details.people[0].name]);
  expect((await sure(org, 'people')).sort()).toEqual(
    details.people.map(({name, title}) => `${name} (${title})`).sort(),
  );
  expect((await sure(org, 'registration-number')).map(value => details.registration.endsWith(value))).toEqual(
    details.registration ? [true] : [],
  );
  for (const page of ['contact-page', 'about-page', 'team-page']) expect(await sure(org, page)).toHaveLength(1);
  expect(await sure(org, 'apply-page')).toHaveLength(fundingOf(org) ? 1 : 0);
});

test.each(READABLE.filter(fundingOf))('the site of $name answers the ready questions', async org => {
  const {daysToDeadline, size, isOpen, isInPdf} = fundingOf(org);
  const answers = [];
  for (const {steps} of READY_QUESTIONS) answers.push((await fire(org, 'question', steps[0].params))[0]);
  expect(answers.map(({value}) => value)).toEqual([
    dateOf(-daysToDeadline).toISOString().slice(0, 10),
    isInPdf ? size.replace('£', 'GBP ') : size,
    expect.stringContaining(`based in ${org.city}`),
    isOpen ? 'Yes' : 'No',
  ]);
  expect(answers[1].url.endsWith('.pdf')).toBe(isInPdf);
  for (const {details} of answers) expect(details.waitsForPerson).toBe(true);
});
