import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Interpretation} from '../../connector.ts';
import {noting} from '../../providers/shared/hits.ts';
import {type Dropped, drop, isKept} from '../judge/verdict.ts';
import {classify, type Setting} from './classify.ts';
import {confidenceIn} from './confidence.ts';
import {hostOf, type Story} from './item.ts';
import {labelOf} from './label.ts';
import {mendFromAddress} from './mend.ts';
import {keywordScorer} from './relevance.ts';

export type Sifting = Setting & {brief: string; withinDays: number | undefined; now: Date};

export type Sifted = Omit<Interpretation, 'items'> & {items: Story[]};

const DAY_MS = 86_400_000;
const EXAMPLES = 3;

/** An item of unknown date stays, and so does an analysis, which ages slowly. */
function isTooOld({publishedAt, contentType}: Story, {withinDays, now}: Sifting): boolean {
  if (!publishedAt || !withinDays || contentType === 'deep_analysis') return false;
  return now.getTime() - Date.parse(publishedAt) > withinDays * DAY_MS;
}

function droppedNote([why, group]: [string, Dropped[]]): string {
  const examples = group.slice(0, EXAMPLES).map(({url}) => shortUrl(url).slice(0, 100));
  return `Dropped ${group.length} ${why}: ${examples.join(', ')}${group.length > EXAMPLES ? ', …' : ''}`;
}

/** Keeps the hits that are articles of this category, and gives each a type, a publisher and its two scores. */
export function sift(found: Interpretation, sifting: Sifting): Sifted {
  if (found.outcome !== 'found') return found;
  const {identity, brief} = sifting;
  const verdicts = found.items.map(hit => {
    const verdict = classify(mendFromAddress(hit), sifting);
    return isKept(verdict) && isTooOld(verdict, sifting) ? drop(hit, `older than ${sifting.withinDays} days`) : verdict;
  });
  const relevanceOf = brief ? keywordScorer(brief, identity.name) : undefined;
  const items = verdicts.filter(isKept).map((item): Story => {
    const sure = item.confidence === undefined ? confidenceIn(item, identity) : undefined;
    const fit = relevanceOf?.(item);
    return {
      ...item,
      publisher: item.publisher ?? hostOf(item),
      confidence: sure?.score ?? item.confidence,
      reasons: sure?.reasons ?? item.reasons,
      relevance: fit?.score,
      relevanceReasons: fit?.reasons,
      details: {...item.details, ...labelOf(item), own: !sure || undefined, scoredBy: 'keywords'},
    };
  });

  const groups = [
    ...Map.groupBy(
      verdicts.flatMap(each => (isKept(each) ? [] : each)),
      each => each.dropped,
    ),
  ];
  const noted = noting(found, ...groups.map(droppedNote), !brief && 'There is no brief, so relevance was not scored.');
  if (groups.length === 0) return {...noted, items};
  const hits = counted(found.items.length, 'hit');
  if (items.length > 0) return {...noted, items, reason: `${hits} gave ${counted(items.length, 'item')}.`};
  const whys = groups.map(([why, group]) => `${group.length} ${why}`).join(', ');
  return {...noted, items, outcome: 'not_found', reason: `${hits}, but none fits: ${whys}.`};
}
