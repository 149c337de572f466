import {z} from 'zod';
import {type Page, squash} from '../load-page.ts';

const text = z.string().optional().catch(undefined);
const Work = z.object({
  '@type': z.union([z.string(), z.array(z.string())]).transform(String),
  headline: text,
  datePublished: text,
  publisher: z.object({name: text}).optional().catch(undefined),
  isAccessibleForFree: z.unknown().optional(),
});
export type Work = z.infer<typeof Work>;

/** The content of each <meta> with one of these names, in the order of the names. */
export function metaValues({$}: Page, ...names: string[]): string[] {
  const tags = $('meta[content]').toArray();
  const isNamed = (attribs: Record<string, string>, name: string) =>
    [attribs.name, attribs.property, attribs.itemprop].some(each => each?.toLowerCase() === name);
  return names
    .flatMap(name => tags.filter(tag => isNamed(tag.attribs, name)))
    .map(tag => squash(tag.attribs.content ?? ''))
    .filter(Boolean);
}

/** What the page's JSON-LD says of the page itself, articles first. Lists of other articles are not entered. */
export function schemaWorks({$}: Page): Work[] {
  const isArticle = (work: Work) => Number(/Article|Posting|Report/.test(work['@type']));
  return $('script[type="application/ld+json"]')
    .toArray()
    .flatMap(script => parseLeniently($(script).text()))
    .flatMap(node => (node && typeof node === 'object' && '@graph' in node ? node['@graph'] : node))
    .flatMap(node => Work.safeParse(node).data ?? [])
    .filter(work => isArticle(work) || /Page|CreativeWork|Video/.test(work['@type']))
    .toSorted((a, b) => isArticle(b) - isArticle(a));
}

/** Broken JSON-LD is common, and no reason to lose the page. */
export function parseLeniently(json: string): unknown {
  try {
    return JSON.parse(json.replace(/\s+/g, ' '));
  } catch {
    return [];
  }
}
