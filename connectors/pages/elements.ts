import type {CheerioAPI} from 'cheerio';
import {oncePer} from '../../zero-schema/core/remember.ts';

export type PageNode = ReturnType<ReturnType<CheerioAPI['root']>['contents']>[number];
export type PageElement = Extract<PageNode, {attribs: unknown}>;

export const isElement = (node: PageNode | null): node is PageElement => node !== null && 'attribs' in node;

/** Every element under a node, in page order. */
export function descendants(root: PageNode | undefined): PageElement[] {
  const found: PageElement[] = [];
  const pending = root ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node !== root && isElement(node)) found.push(node);
    if ('children' in node) for (let child = node.lastChild; child; child = child.prev) pending.push(child);
  }
  return found;
}

/** A selector walks the whole page each time, and reading one page asks for dozens. This walks it once. */
export const elementsOf = oncePer(({$}: {$: CheerioAPI}): readonly PageElement[] => descendants($.root()[0]));

const byName = oncePer((page: {$: CheerioAPI}) => Map.groupBy(elementsOf(page), ({name}) => name));

export const named = (page: {$: CheerioAPI}, name: string): readonly PageElement[] => byName(page).get(name) ?? [];

/** The values of an attribute on the elements of one name, or on those of them that pass `test`. */
export const attributes = (
  page: {$: CheerioAPI},
  name: string,
  attribute: string,
  test: (attribs: Partial<Record<string, string>>) => boolean = () => true,
): string[] => named(page, name).flatMap(({attribs}) => (test(attribs) ? (attribs[attribute] ?? []) : []));
