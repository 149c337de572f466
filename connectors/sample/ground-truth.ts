import type {Platform} from '../../zero-schema/sheets/fields/field.ts';
import {allStories, type Story} from './coverage.ts';
import {feedUrl} from './feeds.ts';
import {type Mention, mentionsOf} from './mentions.ts';
import type {Post} from './organisations.ts';
import {ORGANISATIONS, type Organisation, type Quirk} from './organisations.ts';
import {homeUrl, newsUrl, postsOf} from './posts.ts';
import {profilesOf} from './profiles.ts';

export {SOURCE_PAGES} from './source-pages.ts';

/** The right answers for one row of the sample. */
export type SampleTruth = Pick<Organisation, 'name' | 'typed' | 'city' | 'quirk' | 'via' | 'profilesIn'> & {
  website: string;
  /** Whether the website in the table leads to a site that a program may read. */
  readable: boolean;
  prolific: boolean;
  newsPage: string | null;
  feed: string | null;
  profiles: Partial<Record<Platform, string>>;
  posts: Post[];
  /** What news searches return for the name, planted namesakes, copies and navigation pages included. */
  stories: Story[];
  mentions: Mention[];
};

const UNREADABLE: (Quirk | undefined)[] = ['forbidden', 'broken-address', 'robots', 'no-address'];

/** In the order of `sampleTable().rows`. */
export function sampleTruth(): SampleTruth[] {
  return ORGANISATIONS.map(org => ({
    name: org.name,
    typed: org.typed,
    city: org.city,
    quirk: org.quirk,
    via: org.via,
    profilesIn: org.profilesIn,
    website: homeUrl(org),
    readable: !UNREADABLE.includes(org.quirk),
    prolific: org.prolific ?? false,
    newsPage: newsUrl(org),
    feed: feedUrl(org),
    profiles: profilesOf(org),
    posts: postsOf(org),
    stories: allStories().filter(story => story.names.includes(org.name)),
    mentions: mentionsOf(org),
  }));
}
