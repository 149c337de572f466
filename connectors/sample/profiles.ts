import type {Platform} from '../../zero-schema/sheets/fields/field.ts';
import type {Organisation} from './organisations.ts';
import {hash} from './text.ts';

export const MASTODON_HOST = 'mastodon.example';

const PREFIXES: Record<Platform, string> = {
  linkedin: 'https://www.linkedin.com/company/',
  x: 'https://x.com/',
  bluesky: 'https://bsky.app/profile/',
  youtube: 'https://www.youtube.com/channel/',
  wikipedia: 'https://en.wikipedia.org/wiki/',
  facebook: 'https://www.facebook.com/',
  instagram: 'https://www.instagram.com/',
  mastodon: `https://${MASTODON_HOST}/@`,
};

/** What a platform calls the organisation's account. */
export function accountOf(org: Organisation, platform: Platform): string {
  const handle = org.host.replace(/\.example$|-/g, '');
  if (platform === 'bluesky') return org.host;
  if (platform === 'youtube') return `UCsample${hash(org.host).toString(36).padStart(16, '0')}`;
  if (platform === 'wikipedia') return org.name.replaceAll(' ', '_');
  return platform === 'x' ? handle.slice(0, 15) : handle;
}

export const profileUrl = (org: Organisation, platform: Platform): string =>
  PREFIXES[platform] + encodeURI(accountOf(org, platform));

export const profilesOf = (org: Organisation): Partial<Record<Platform, string>> =>
  Object.fromEntries(org.profiles.map(platform => [platform, profileUrl(org, platform)]));
