import {getDomainWithoutSuffix} from 'tldts';
import type {FoundItem} from '../../connector.ts';
import {navigationReason} from '../../pages/article-url.ts';
import {siteLabel} from '../../pages/name-fit.ts';
import {siteKey} from '../../pages/own-site.ts';
import {parseProfile} from '../profiles/profile-url.ts';
import {labelFit, textFit} from './name-match.ts';
import {drop, type Judge, type JudgedHit, lowerRivals, scored} from './verdict.ts';

/** Sites that describe organisations. One that is missing here still fails, since its domain does not fit the name. */
const ABOUT_OTHERS = new Set(
  `wikipedia wikidata wikimedia wikiwand fandom facebook linkedin twitter x instagram youtube tiktok bsky threads reddit
  pinterest medium github google linktr guidestar candid charitynavigator propublica causeiq instrumentl grantmakers
  greatnonprofits idealist charitycommission opencorporates crunchbase bloomberg zoominfo rocketreach dnb pitchbook
  glassdoor indeed yelp yellowpages mapquest tripadvisor trustpilot justgiving gofundme eventbrite`.split(/\s+/),
);

const isHomepage = ({url}: FoundItem): boolean => navigationReason(url) === 'a homepage';

function judgeSite(pages: FoundItem[], name: string): JudgedHit[] {
  const home = pages.find(isHomepage);
  const lead = home ?? pages[0];
  if (!lead) return [];
  const byDomain = labelFit(name, siteLabel(lead.url));
  const domain = getDomainWithoutSuffix(lead.url) ?? '';
  const isItsOwn = home && labelFit(name, domain) === 1;
  if (parseProfile(lead.url) || (ABOUT_OTHERS.has(domain) && !isItsOwn)) {
    return pages.map(page => drop(page, 'on a directory, social network or encyclopaedia'));
  }
  // Any site can have an inner page about the organisation; only its own has the name on the homepage.
  const byTitle = Math.max(...(byDomain ? pages : [lead]).map(({title}) => textFit(name, title)));
  if (!byDomain && !(home && byTitle >= 0.7))
    return pages.map(page => drop(page, 'on a site that does not fit the name'));

  const {origin, host} = new URL(lead.url);
  const site = home ? {...home, url: `${origin}/`} : {url: `${origin}/`, title: host, excerpt: lead.excerpt};
  return [
    scored(site, 15 + 40 * byDomain + 30 * byTitle + (home ? 5 : 0), [
      byDomain > 0 && (byDomain === 1 ? 'domain spells the name' : 'domain resembles the name'),
      byTitle > 0 && (byTitle === 1 ? 'title has the name' : 'title has part of the name'),
      !home && 'homepage inferred from an inner page',
    ]),
  ];
}

export const judgeWebsite: Judge = (hits, {name}) => {
  // Of a site's homepages, the shortest address is the main one rather than a subdomain or a translation.
  const bare = hits.toSorted((a, b) => a.url.replace('www.', '').length - b.url.replace('www.', '').length);
  const sites = [...Map.groupBy(bare, ({url}) => siteKey(url)).values()];
  const verdicts = sites.flatMap(pages => judgeSite(pages, name));
  return lowerRivals(verdicts, siteKey);
};
