import {foldWords} from '../../../zero-schema/core/fold.ts';
import {parseQuery, type Term} from './query.ts';
import {type Entry, type Indexed, searchIndex} from './search-index.ts';

/** As on the real web, an organisation's main pages outrank the stories about it. */
const STANDING: Partial<Record<Entry['kind'], number>> = {home: 0.3, 'news-page': 0.25, profile: 0.1};
/** The share of a query's plain words, weighted by rarity, that a result must hold when nothing else narrows it. */
const ENOUGH = 0.6;

function matches(entry: Indexed, {field, value}: Term): boolean {
  if (field === 'url') return foldWords(entry.url).includes(value);
  if (field !== 'site') return (field === 'title' ? entry.titleWords : entry.words).includes(` ${value} `);
  const [host, ...path] = value.split('/');
  return `.${entry.host}`.endsWith(`.${host}`) && entry.path.startsWith(`/${path.join('/')}`);
}

/** Quoted phrases and operators must match. Plain words rank, the rare ones most. */
export function search(text: string, withinDays = Number.POSITIVE_INFINITY): Entry[] {
  const {groups, excluded, withinDays: asked} = parseQuery(text);
  const days = Math.min(asked, withinDays);
  const index = searchIndex();
  const scored = groups.map(terms => {
    const holders = new Set(index.filter(entry => terms.some(term => matches(entry, term))));
    const required = terms.some(term => term.field !== 'text');
    return {terms, holders, required, weight: Math.log(1 + index.length / (1 + holders.size))};
  });
  const plain = scored.filter(group => !group.required);
  const total = plain.reduce((sum, group) => sum + group.weight, 0);
  const isNarrow = groups
    .flat()
    .some(({field, value}) => field === 'phrase' || (field === 'site' && value.includes('.example')));

  const results = index.flatMap(entry => {
    if (!groups.length || scored.some(group => group.required && !group.holders.has(entry))) return [];
    if ((entry.daysAgo ?? Number.MAX_VALUE) > days || excluded.some(term => matches(entry, term))) return [];
    const share = total
      ? plain.reduce((sum, group) => sum + (group.holders.has(entry) ? group.weight : 0), 0) / total
      : 1;
    if (!isNarrow && share < ENOUGH) return [];
    const inTitle = groups.filter(terms => terms.some(({value}) => entry.titleWords.includes(` ${value} `)));
    return {entry, score: share + (0.3 * inTitle.length) / groups.length + (STANDING[entry.kind] ?? 0)};
  });
  return results.sort((a, b) => b.score - a.score || a.entry.lot - b.entry.lot).map(({entry}) => entry);
}

/** News services carry an organisation's own posts only when asked for its site. */
export function searchNews(text: string, withinDays?: number): Entry[] {
  const namesSite = parseQuery(text).groups.some(terms => terms.some(term => term.field === 'site'));
  return search(text, withinDays).filter(({kind}) => kind === 'story' || (namesSite && kind === 'post'));
}
