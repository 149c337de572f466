import {foldWords} from '../../../zero-schema/core/fold.ts';
import {allStories} from '../coverage.ts';
import {mentionsOf} from '../mentions.ts';
import {ORGANISATIONS, type Organisation} from '../organisations.ts';
import {homeUrl, introOf, newsUrl, postsOf} from '../posts.ts';
import {profileUrl} from '../profiles.ts';
import {SOURCE_PAGES} from '../source-pages.ts';
import {capitalise, hash} from '../text.ts';

export type Entry = {
  kind: 'home' | 'news-page' | 'profile' | 'post' | 'story' | 'mention' | 'source';
  url: string;
  title: string;
  snippet: string;
  publisher?: string;
  daysAgo?: number;
  /** Words that find it without showing in the result. */
  hidden?: string;
};

/** An entry with its text made ready for matching. Each text has a space at both ends, to match whole words. */
export type Indexed = Entry & {host: string; path: string; titleWords: string; words: string; lot: number};

function entriesOf(org: Organisation): Entry[] {
  const [news, snippet, posts] = [newsUrl(org), introOf(org), postsOf(org)];
  const entries: Entry[] = [
    {
      kind: 'home',
      url: homeUrl(org),
      title: org.name,
      snippet,
      hidden: `official website site homepage ${org.country}`,
    },
    ...posts.map(({url, title, summary, daysAgo}): Entry => {
      return {kind: 'post', url, title, snippet: summary, daysAgo, publisher: org.name, hidden: org.name};
    }),
    ...org.profiles.map((platform): Entry => {
      const title = `${org.name} | ${capitalise(platform)}`;
      return {
        kind: 'profile',
        url: profileUrl(org, platform),
        title,
        snippet: `${snippet} ${org.host}`,
        hidden: 'official profile',
      };
    }),
    ...mentionsOf(org).map(({url, author, platform, text, daysAgo}): Entry => {
      return {kind: 'mention', url, title: `${author} on ${platform}: “${text}”`, snippet: text, daysAgo};
    }),
  ];
  if (!news) return entries;
  const latest = posts.slice(0, 2).map(post => post.title);
  const title = `${org.newsLabel} | ${org.name}`;
  return [
    ...entries,
    {kind: 'news-page', url: news, title, snippet: latest.join(' · '), hidden: `news blog press ${org.city}`},
  ];
}

function allEntries(): Entry[] {
  const stories = allStories().map(({url, title, summary, daysAgo, publisher, paragraphs}): Entry => {
    return {
      kind: 'story',
      url,
      title,
      snippet: summary,
      daysAgo,
      publisher: publisher.name,
      hidden: paragraphs.join(' '),
    };
  });
  const sources = Object.values(SOURCE_PAGES)
    .filter(({verdict}) => verdict.startsWith('verified'))
    .map(
      ({url, title}): Entry => ({kind: 'source', url, title, snippet: 'Research on how charities are funded and run.'}),
    );
  return [...ORGANISATIONS.flatMap(entriesOf), ...stories, ...sources];
}

let index: Indexed[] | undefined;

export function searchIndex(): Indexed[] {
  index ??= allEntries().map(entry => {
    const {host, pathname} = new URL(entry.url);
    const words = ` ${[entry.title, entry.snippet, entry.hidden ?? '', host].map(foldWords).join(' | ')} `;
    return {
      ...entry,
      host,
      path: pathname.toLowerCase(),
      titleWords: ` ${foldWords(entry.title)} `,
      words,
      lot: hash(entry.url),
    };
  });
  return index;
}
