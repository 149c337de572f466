import {dateOf, longDate} from './text.ts';

export const escapeHtml = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

export const link = (href: string, text: string, attributes = ''): string =>
  `<a href="${escapeHtml(href)}"${attributes && ` ${attributes}`}>${escapeHtml(text)}</a>`;

/** A line that starts with "## " becomes a heading. */
export const prose = (lines: string[]): string =>
  lines
    .map(line => (line.startsWith('## ') ? `<h2>${escapeHtml(line.slice(3))}</h2>` : `<p>${escapeHtml(line)}</p>`))
    .join('\n');

export const time = (daysAgo: number, language = 'en'): string =>
  `<time datetime="${dateOf(daysAgo).toISOString()}">${longDate(daysAgo, language)}</time>`;

export const meta = (property: string, content: string): string =>
  `<meta ${property.includes(':') ? 'property' : 'name'}="${property}" content="${escapeHtml(content)}">`;

export const jsonLd = (data: object): string =>
  `<script type="application/ld+json">${JSON.stringify({'@context': 'https://schema.org', ...data})}</script>`;

export const articleMeta = (title: string, summary: string, daysAgo: number): string =>
  meta('og:type', 'article') +
  meta('og:title', title) +
  meta('description', summary) +
  meta('article:published_time', dateOf(daysAgo).toISOString());

export const respond = (body: string, type: string, status = 200, headers: Record<string, string> = {}): Response =>
  new Response(body, {status, headers: {'content-type': `${type}; charset=utf-8`, ...headers}});

export const redirect = (location: string, status = 301): Response => new Response(null, {status, headers: {location}});

export type Page = {title: string; body: string; head?: string; language?: string; status?: number};

export function page({title, body, head = '', language = 'en', status}: Page): Response {
  const document = `<!doctype html>
<html lang="${language}">
<head><meta charset="utf-8"><title>${escapeHtml(title)}</title>${head}</head>
<body>
${body}
</body>
</html>`;
  return respond(document, 'text/html', status);
}

export const errorPage = (status: number, title: string, text = ''): Response =>
  page({status, title, body: `<h1>${escapeHtml(title)}</h1>${prose([text])}`});

export const notFound = (): Response => errorPage(404, '404 Not Found', 'There is no page at this address.');
