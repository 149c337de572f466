import {shortUrl, urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {PageReading} from '../../../zero-schema/sheets/fields/field.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {ConnectorInput, FoundItem, Interpretation} from '../../connector.ts';
import {navigationReason} from '../../pages/article-url.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {noting} from '../../providers/shared/hits.ts';
import {textFit} from './name-match.ts';
import {judgeNewsPage} from './news-page.ts';
import {judgeProfile} from './profile.ts';
import {type Dropped, drop, isKept, type Judge, scored} from './verdict.ts';
import {judgeWebsite} from './website.ts';

const EXAMPLES = 3;

const judgeArticles: Judge = hits =>
  hits.map(hit => {
    // A social post or a wrapped link has its service's kind of address, which says nothing of the page.
    const why = hit.details?.post || hit.details?.unresolved ? null : navigationReason(hit.url);
    return why ? drop(hit, `not an article (${why})`) : hit;
  });

const judgeLinks: Judge = (hits, {name, website}) =>
  hits.map(hit => {
    const [inTitle, inExcerpt] = [textFit(name, hit.title), textFit(name, hit.excerpt ?? '')];
    const isOwn = website !== null && isOwnSite(hit.url, website);
    return scored(hit, 20 + Math.max(50 * inTitle, 35 * inExcerpt) + (isOwn ? 25 : 0), [
      inTitle > 0 && (inTitle === 1 ? 'title has the name' : 'title has part of the name'),
      inExcerpt > inTitle && (inExcerpt === 1 ? 'text has the name' : 'text has part of the name'),
      !inTitle && !inExcerpt && 'does not mention the name',
      isOwn && 'on its own site',
    ]);
  });

const withoutValues: Judge = hits => hits.map(hit => drop(hit, 'a link, where a value is wanted'));

const JUDGES: Record<PageReading['by'], Judge> = {
  profile: judgeProfile,
  page: judgeLinks,
  fact: withoutValues,
  question: withoutValues,
  register: withoutValues,
  'news-page': judgeNewsPage,
  website: judgeWebsite,
  articles: judgeArticles,
  links: judgeLinks,
  text: hits => hits,
};

function firstOfEach(items: FoundItem[]): FoundItem[] {
  return [...Map.groupBy(items, ({url}) => urlKey(url)).values()].flatMap(copies => copies.slice(0, 1));
}

function note(why: string, dropped: Dropped[]): string {
  const examples = dropped.slice(0, EXAMPLES).map(({url}) => shortUrl(url).slice(0, 100));
  return `Dropped ${dropped.length} ${why}: ${examples.join(', ')}${dropped.length > EXAMPLES ? ', …' : ''}`;
}

/** Turns a service's raw hits into candidates for what the pack wants. Items that have a confidence are kept as given. */
export function judge(interpretation: Interpretation, input: ConnectorInput): Interpretation {
  const {items: all, outcome} = interpretation;
  const raw = all.filter(({confidence}) => confidence === undefined);
  if (outcome !== 'found' || !raw.length) return interpretation;

  const distinct = firstOfEach(raw);
  const verdicts = JUDGES[fieldOf(input).reads.by](distinct, input);
  const kept = [...all.filter(item => !raw.includes(item)), ...verdicts.filter(isKept)];
  const items = firstOfEach(kept.toSorted((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0)));
  const dropped = verdicts.flatMap(verdict => (isKept(verdict) ? [] : verdict));
  const groups = [...Map.groupBy(dropped, each => each.dropped)];
  const judged = noting(
    {...interpretation, items},
    ...groups.map(([why, group]) => note(why, group)),
    raw.length > distinct.length && `Dropped ${counted(raw.length - distinct.length, 'duplicate')}.`,
  );

  if (items.length === all.length) return judged;
  const returned = `The service returned ${counted(all.length, 'hit')}`;
  if (items.length) return {...judged, reason: `${returned}, which gave ${counted(items.length, 'suggestion')}.`};
  const whys = groups.map(([why, group]) => `${group.length} ${why}`).join(', ');
  return {...judged, outcome: 'not_found', reason: `${returned}, but none fits: ${whys}.`};
}
