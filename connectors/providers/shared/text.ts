import {load} from 'cheerio/slim';
import {clip} from '../../pages/load-page.ts';

/** One line, without the control characters that Postgres and spreadsheets refuse. */
export const oneLine = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed();

export const shorten = (text: string, length: number): string => clip(oneLine(text), length);

export function htmlToText(html: string | undefined): string {
  if (!html) return '';
  const $ = load(html);
  $('script, style').remove();
  $('p, div, br, li, td, blockquote, figcaption, h1, h2, h3, h4, h5, h6').before(' ').after(' ');
  return oneLine($.root().text());
}

/** For fields that some publishers fill with HTML and others with text, in which "the <video> tag" must survive. */
export function markupToText(text: string | undefined): string {
  if (!text) return '';
  return htmlToText(/<\/\w+>|<(?:br|img\s|p>)/i.test(text) ? text : text.replaceAll('<', '&lt;'));
}
