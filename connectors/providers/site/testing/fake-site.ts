import {loadPage} from '../../../pages/load-page.ts';
import {siteConnector} from '../site.ts';

export const HOME = 'https://fernlow.example/';
const NOW = new Date('2025-03-13T12:00:00Z');

export const pageOf = (html, url = HOME) => loadPage({url, headers: {}, body: Buffer.from(html)});
export const link = (href, text) => `<a href="${href}">${text}</a> `;

export const layout = ({
  title = 'Fernlow Trust',
  menu = '',
  main = '<p>We restore ponds.</p>',
  footer = '',
  head = '',
} = {}) =>
  `<html lang="en-GB"><head><title>${title}</title>${head}</head><body>
  <nav>${link('/', 'Home')}${link('/about', 'About')}${menu}</nav><main>${main}</main><footer>${footer}</footer></body></html>`;

export const posts = (folder, year = 2025) =>
  ['newts', 'reeds', 'herons', 'sluices']
    .map(
      (topic, at) => `<div><h3>${link(`${folder}/a-year-of-${topic}`, `A year of ${topic}`)}</h3>
      <span>${10 - at} March ${year}</span><p>What our volunteers learnt about ${topic} this season.</p></div>`,
    )
    .join('');

/** Drives the connector. A route is a body or part of a reply; "*" answers the rest, which are otherwise 404. */
export function fire(routes, input = {}) {
  const conversation = siteConnector.converse({
    name: 'Fernlow Trust',
    website: HOME,
    want: 'news-page',
    params: {},
    baseUrl: '',
    hasKey: false,
    contact: '',
    now: NOW,
    ...input,
  });
  const requests = [];
  let step = conversation.next();
  while (!step.done) {
    const {url} = step.value;
    requests.push(step.value);
    const path = url.replace(HOME, '/');
    const route = routes[path] ?? routes['*']?.(path) ?? {status: 404};
    const given = typeof route === 'string' ? {body: route} : route;
    const reply = {ok: true, url, status: 200, headers: {'content-type': 'text/html'}, ...given};
    step = conversation.next(
      given.cause ? {ok: false, message: given.cause, ...given} : {...reply, body: Buffer.from(given.body ?? '')},
    );
  }
  return {...step.value, requests, paths: step.value.items.map(item => item.url.replace(HOME, '/'))};
}
