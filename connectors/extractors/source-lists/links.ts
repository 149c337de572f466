import type {Nodes, Root} from 'mdast';
import {toString as textOf} from 'mdast-util-to-string';
import {visit} from 'unist-util-visit';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';

export type Link = {url: string; label: string | null; line: number; source: string};

const BARE_URL = /https?:\/\/(?:(?!\[(?:\^|web:)?\d[\d_]*\]|[,;]https?:)[^\s<>"“”`|])+/gi;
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
  return [...text.matchAll(BARE_URL)]
    .map(([source]) => ({url: trimBareUrl(source), label: null, line, source}))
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
  return {links, rest: lines.map(each => each.replace(BARE_URL, ' '))};
}
