/** What could open a link, a tag, a heading, a fence or a directive, and the escape's own signs. */
const STRUCTURAL = /[\\<[\]]|&(?=#13;)|(?<=(?:^|\n)[ \t]*)[:#`~]/g;

/** Any text as Markdown that cannot break out of its place. Most prose is left exactly as it is. */
export const escapeText = (text: string): string => text.replace(STRUCTURAL, '\\$&').replaceAll('\r', '&#13;');

export const unescapeText = (markdown: string): string =>
  markdown.replace(/\\([!-/:-@[-`{-~])|&#13;/g, (_, sign?: string) => sign ?? '\r');

export const escapeLine = (text: string): string => escapeText(text.replace(/\s+/g, ' ').trim());

export const markdownLink = (title: string, url: string): string =>
  `[${escapeLine(title || url)}](<${url.replace(/[<>\\\s]/g, encodeURIComponent)}>)`;
