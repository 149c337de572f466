import {LinkifyIt} from 'linkify-it';
import type {Nodes, Root} from 'mdast';
import {toString as textOf} from 'mdast-util-to-string';
import {visit} from 'unist-util-visit';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';

/** `column` is where a bare address begins in its line. */
export type Link = {url: string; label: string | null; line: number; source: string; column?: number};

const linkify = new LinkifyIt({fuzzyLink: false, fuzzyEmail: false})
  .add('ftp:', null)
  .add('mailto:', null)
  .add('//', null);
/** What follows an address with no space between: a marker, another address, a table's bar, Japanese punctuation. */
const RUN_ON = /\[(?:\^|web:)?\d[\d_]*\]|[,;](?=https?:)|[|`"“”。、，（）「」『』]/g;
/** A dash that joins two words of a path, as in `/wiki/Bose–Einstein`. linkify would end the address there. */
const JOINING_DASH = /–(?=[\p{L}\p{N}])(?<=\w\/\S{0,500}[\p{L}\p{N}]–)/gu;

/** Where a line's addresses stand. A Markdown escape is part of one. */
function spansIn(text: string): [start: number, end: number][] {
  const plain = text.replace(/\\[!-/:-@[-`{-~]/g, 'xx').replace(RUN_ON, found => ' '.repeat(found.length));
  return (linkify.match(plain.replace(JOINING_DASH, '-')) ?? []).map(({index, lastIndex}) => [index, lastIndex]);
}

const withoutAddresses = (text: string): string =>
  spansIn(text).reduceRight((rest, [start, end]) => `${rest.slice(0, start)} ${rest.slice(end)}`, text);

const count = (text: string, character: string): number => text.split(character).length - 1;

/** Undoes Markdown's escapes and drops the sentence's punctuation, keeping brackets that the address itself opened. */
function trimBareUrl(text: string): string {
  let url = text.replace(/\\([!-/:-@[-`{-~])/g, '$1').replaceAll('&amp;', '&');
  const isStray = (open: string, close: string) => url.endsWith(close) && count(url, close) > count(url, open);
  while (/[.,;:!?*'’»。\\]$/.test(url) || isStray('(', ')') || isStray('[', ']')) url = url.slice(0, -1);
  return url;
}

/**
 * Addresses written out in a line. Remark's own autolinks keep escapes, run on into a following marker and drop a
 * closing underscore, each of which would name another page.
 */
export function bareLinks(text: string, line: number): Link[] {
  return spansIn(text)
    .map(([column, end]) => ({column, source: text.slice(column, end)}))
    .map(found => ({...found, url: trimBareUrl(found.source), label: null, line}))
    .filter(link => isWebUrl(link.url));
}

/** Every link, and the text with links, images, tags and code blanked out, line for line. */
export function findLinks(text: string, tree: Root): {links: Link[]; rest: string[]} {
  const links: Link[] = [];
  const rest = text.split('');
  const blank = (start: number, end: number) => {
    for (let index = start; index < end; index++) if (rest[index] !== '\n') rest[index] = ' ';
  };
  visit(tree, (node: Nodes) => {
    if (!node.position) return;
    const {line, offset: start = 0} = node.position.start;
    const end = node.position.end.offset ?? start;
    const sourceOf = () => text.slice(start, end);
    if (node.type === 'link' && /^(?:[[<]|www\.)/i.test(sourceOf())) {
      if (isWebUrl(node.url)) links.push({url: node.url, label: textOf(node).trim(), line, source: sourceOf()});
      blank(start, end);
    } else if (node.type === 'image' || node.type === 'code' || node.type === 'inlineCode') {
      blank(start, end);
    } else if (node.type === 'html') {
      const html = sourceOf();
      for (const tag of html.matchAll(/<[^<>]*>/g)) {
        const href = /^<a\s[^>]*href=["']([^"']+)/i.exec(tag[0])?.[1] ?? '';
        links.push(...bareLinks(href, line + count(html.slice(0, tag.index), '\n')));
        blank(start + tag.index, start + tag.index + tag[0].length);
      }
    }
  });
  const lines = rest.join('').split('\n');
  links.push(...lines.flatMap((each, index) => bareLinks(each, index + 1)));
  return {links, rest: lines.map(withoutAddresses)};
}
