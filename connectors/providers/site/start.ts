import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {isFrontAddress} from '../../extractors/facts/sections.ts';
import type {Page} from '../../pages/load-page.ts';
import {nameFit, siteLabel} from '../../pages/name-fit.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {isNamedInTitle} from './confirm-website.ts';
import {openHomepage} from './homepage.ts';
import type {Opened, Steps} from './open-page.ts';

export type Start = {opened: Opened; host?: Page};

/** Opens the site's root, even when the list gives an inner page, unless the root is somebody else's. */
export function* openStart(website: string, name: string, now: Date, notes: string[]): Steps<Start> {
  const root = new URL('/', website).href;
  if (isFrontAddress(website) || !isOwnSite(root, website)) return {opened: yield* openHomepage(website, now, notes)};
  const opened = yield* openHomepage(root, now, notes);
  const isOwnDomain = nameFit(siteLabel(root), {name, website: ''}) >= 0.7;
  if (opened.ok && (!name || isOwnDomain || isNamedInTitle(opened.page, name))) {
    notes.push(`Started from ${shortUrl(root)}, not from the inner page in the list`);
    return {opened};
  }
  if (!opened.ok && opened.cause === 'throttled') return {opened};
  const given = yield* openHomepage(website, now, notes);
  if (!opened.ok || !given.ok) return {opened: given};
  notes.push(`${shortUrl(root)} does not bear the name, so only the pages under ${shortUrl(website)} count`);
  return {opened: given, host: opened.page};
}
