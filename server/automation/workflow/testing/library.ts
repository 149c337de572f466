import {startMockSite} from '../../../testing/mock-site.ts';

export const FINDING = 'Small charities announce their news in the county bulletin, and seldom on their own sites.';

const PROSE =
  'The survey went to the clerks of four hundred parishes, who answered by post over the course of a wet spring. ';

/** A site of readable articles that all hold `FINDING`. A path with "gone" in it answers 404. */
export const startLibrary = () =>
  startMockSite(({url}, response) => {
    if (/gone|robots/.test(url.pathname)) return response.writeHead(404).end('Not found');
    const title = `County bulletin: ${decodeURIComponent(url.pathname.slice(1))}`;
    return response.writeHead(200, {'content-type': 'text/html'}).end(
      `<html lang="en"><head><title>${title}</title><meta property="article:published_time" content="2024-05-06T09:00:00Z"></head>
      <body><article><h1>${title}</h1>${`<p>${PROSE.repeat(4)}</p>`.repeat(5)}<p>${FINDING}</p></article></body></html>`,
    );
  });
