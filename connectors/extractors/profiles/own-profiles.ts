import type {Page} from '../../pages/load-page.ts';
import {nameFit} from '../../pages/name-fit.ts';
import type {Profile} from './profile-url.ts';
import {sightings} from './sightings.ts';

export type OwnProfile = Profile & {confidence: number; reasons: string[]};

const OFFERED_FROM = 45;
/** Metadata alone stays below this: nobody sees it, so nobody notices when it goes stale. */
const STATED_FROM = 50;
/** Site builders and themes ship with their own profiles in the footer. */
const VENDOR =
  /^(?:wix(?:com|studio|espanol|francais)?|wix-com|squarespace|shopify|weebly|wordpress(?:dotcom|com)?|godaddy|webflow|jimdo|(?:try)?ghost|envato|themeforest|elegantthemes|elementor|qodeinteractive|theme_?fusion|ancorathemes|axiomthemes|themerex\w*|bootstrapmade|colorlib|html5up)$/i;

/** The organisation's own profiles among those a page names, most confident first. */
export function ownProfiles(page: Page, name: string): OwnProfile[] {
  const organisation = {name, website: page.address};
  const accounts = Map.groupBy(
    sightings(page, organisation),
    ({profile}) => `${profile.platform} ${profile.handle.toLowerCase()}`,
  );
  const perPlatform = Map.groupBy(accounts.keys(), key => key.split(' ')[0]);
  const profiles = [...accounts.values()].flatMap(group => {
    const [best] = group.sort((a, b) => b.weight - a.weight);
    if (!best) return [];
    const {profile} = best;
    const fit = nameFit(profile.handle.replace(/@.*|\.bsky\.social$/, ''), organisation);
    if (VENDOR.test(profile.handle) && fit < 0.9) return [];
    const reasons = [...new Set(group.map(({reason}) => reason))];
    const rivals = (perPlatform.get(profile.platform)?.length ?? 1) - 1;
    let confidence = best.weight + 6 * Math.min(2, reasons.length - 1) + 30 * fit;
    // A channel's id or a page's number cannot fit any name, and being the only one counts for it instead.
    if (best.weight >= 50 && rivals === 0) confidence += fit ? 6 : 14;
    // Among several accounts, the icon beside the site's other icons is the main one.
    if (rivals > 0 && group.some(({icon}) => icon)) confidence += 8;
    if (rivals > 2 && fit < 0.5) confidence -= 6;
    if (profile.url.includes('linkedin.com/in/') && fit < 0.7) confidence -= 18;
    if (fit >= 0.5) reasons.push('fits the name');
    return [
      {
        ...profile,
        confidence: Math.min(98, Math.round(confidence)),
        reasons: reasons.map((reason, at) => (at ? lowerFirst(reason) : reason)),
      },
    ];
  });
  return profiles.filter(({confidence}) => confidence >= OFFERED_FROM).sort((a, b) => b.confidence - a.confidence);
}

const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

/** One address a platform. */
export const bestPerPlatform = (profiles: OwnProfile[]): Record<string, string> =>
  Object.fromEntries(
    profiles
      .filter(({confidence}) => confidence >= STATED_FROM)
      .toReversed()
      .map(({platform, url}) => [platform, url]),
  );
