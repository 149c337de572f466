import {ORGANISATIONS, type Organisation} from './organisations.ts';
import {introOf, tokensOf} from './posts.ts';
import {MAGAZINE, NEWSPAPERS, type Publisher, TRADE_PAPER, WIRE} from './publishers.ts';
import {HEADLINES, LEAD, NAMESAKE_HEADLINES, NAMESAKE_PARAGRAPHS, PARAGRAPHS} from './story-templates.ts';
import {capitalise, fill, hash, nth, range, slug} from './text.ts';
import {PEOPLE, PLACES, PROJECTS, type Project, TOPICS, type Topic} from './topics.ts';

type StoryKind = 'news' | 'press-release' | 'analysis' | 'round-up' | 'copy' | 'namesake' | 'navigation';

/** Something that a news search returns for an organisation's name. */
export type Story = {
  url: string;
  title: string;
  kind: StoryKind;
  /** The organisations whose names find it. A namesake's story is not about them. */
  names: string[];
  publisher: Publisher;
  topic: Topic | null;
  daysAgo: number;
  summary: string;
  paragraphs: string[];
  /** For a syndicated copy, the address of the original. */
  copyOf?: string;
};

const PROLIFIC_STORIES = 360;
/** All within the three months that news services reach back. */
const DAYS_COVERED = 84;

type Draft = Omit<Story, 'url' | 'summary'>;

const publish = (folder: string, draft: Draft): Story => ({
  ...draft,
  url: `https://${draft.publisher.host}/${folder}/${slug(draft.title)}`,
  summary: draft.paragraphs[0] ?? '',
});

/** Most stories are in the organisation's own field, and every third is in another. */
function projectFor(org: Organisation, index: number, row: number): Project {
  if (org.prolific) return nth(PROJECTS, row * 3 + (index % 3));
  if (index % 3 === 2) return nth(PROJECTS, hash(org.name) + index * 7);
  return {topic: org.topic, project: nth(TOPICS[org.topic].projects, index - Math.floor(index / 3))};
}

/** Headline, place and group step through their lists at different rates, so two stories share at most one of them. */
function newsStory(org: Organisation, index: number, count: number): Story {
  const at = hash(org.name) + index;
  const row = Math.floor(index / HEADLINES.length);
  const {topic, project} = projectFor(org, index, row);
  const tokens = {
    ...tokensOf(org, index),
    topic,
    project,
    place: nth(PLACES, at * 3 + row),
    people: nth(PEOPLE, at + row * 5),
  };
  return publish(topic, {
    title: fill(nth(HEADLINES, at), tokens),
    kind: 'news',
    names: [org.name],
    publisher: nth(NEWSPAPERS, at),
    topic,
    daysAgo: 2 + Math.floor((index * DAYS_COVERED) / count),
    paragraphs: [LEAD, ...range(4).map(step => nth(PARAGRAPHS, at + step * 3))].map(text => fill(text, tokens)),
  });
}

function copyOf(story: Story, index: number): Story {
  const publisher = nth(NEWSPAPERS, NEWSPAPERS.indexOf(story.publisher) + 1 + index);
  const title = index % 2 ? `${story.title}, report says` : `Update: ${story.title}`;
  const paragraphs = [...story.paragraphs, `This article first appeared in ${story.publisher.name}.`];
  return publish('region', {
    ...story,
    kind: 'copy',
    copyOf: story.url,
    publisher,
    title,
    paragraphs,
    daysAgo: story.daysAgo - 1,
  });
}

function pressRelease(org: Organisation): Story {
  const tokens = {...tokensOf(org, 4), topic: org.topic};
  const lead = `{city} (${WIRE.name}) – {name} today announced a three-year plan for its work on {topic}, starting with the {project}.`;
  return publish('press-releases', {
    title: fill('{name} announces three-year {topic} plan', tokens),
    kind: 'press-release',
    names: [org.name],
    publisher: WIRE,
    topic: org.topic,
    daysAgo: 5 + (hash(org.host) % 40),
    paragraphs: [
      ...[lead, ...PARAGRAPHS.slice(0, 2)].map(text => fill(text, tokens)),
      `${introOf(org)} See ${org.host}.`,
    ],
  });
}

function analysis(org: Organisation): Story {
  const sections = TOPICS[org.topic].projects.flatMap((project, index) => [
    `## The ${project}`,
    ...range(6).map(step =>
      fill(nth(PARAGRAPHS, index * 3 + step), {...tokensOf(org, index), project, topic: org.topic}),
    ),
  ]);
  return publish('analysis', {
    title: `Analysis: what a decade of ${org.name} tells us about ${org.topic}`,
    kind: 'analysis',
    names: [org.name],
    publisher: MAGAZINE,
    topic: org.topic,
    daysAgo: 8 + (hash(org.host) % 10),
    paragraphs: [
      `We read ten years of accounts from ${org.name} in ${org.city}, and visited six of its projects.`,
      ...sections,
    ],
  });
}

function roundUp(topic: Topic): Story {
  const members = ORGANISATIONS.filter(org => org.topic === topic);
  const names = members.map(org => org.name);
  const entries = members.flatMap((org, index) => [
    `## ${index + 1}. ${org.name}, ${org.city}`,
    fill(nth(PARAGRAPHS, index), {...tokensOf(org), topic}),
  ]);
  return publish('lists', {
    title: `${names.length} organisations to watch in ${topic} this year`,
    kind: 'round-up',
    names,
    publisher: MAGAZINE,
    topic,
    daysAgo: 10 + (hash(topic) % 50),
    paragraphs: [`Our yearly round-up of work on ${topic} includes ${names.join(', ')}.`, ...entries],
  });
}

function namesakeStories({name, namesake}: Organisation): Story[] {
  return (namesake ? NAMESAKE_HEADLINES : []).map((headline, index) =>
    publish('business', {
      title: fill(headline, {name, ...namesake}),
      kind: 'namesake',
      names: [name],
      publisher: TRADE_PAPER,
      topic: null,
      daysAgo: 3 + index * 11,
      paragraphs: NAMESAKE_PARAGRAPHS.map(text => fill(text, {name, ...namesake})),
    }),
  );
}

/** Lists of articles that search engines return as if they were articles. */
function navigationPages(org: Organisation, {publisher, title: headline}: Story, index: number): Story[] {
  const [tag, section] = [`tag/${slug(org.name)}/`, `section/${slug(org.city)}/`];
  const pages = [
    [tag, `${org.name} Archives`],
    [`author/${slug(org.city)}-desk/`, `${org.city} desk, Author at ${publisher.name}`],
    [`${tag}page/2/`, `${org.name} – Page 2`],
    [section, `${capitalise(org.city)} news`],
  ] as const;
  const chosen = org.prolific || org.namesake ? pages : [nth(pages, index), nth(pages, index + 1)];
  return chosen.map(([path, title]) => ({
    url: `https://${publisher.host}/${path}`,
    title,
    kind: 'navigation',
    names: [org.name],
    publisher,
    topic: null,
    daysAgo: 1,
    summary: `${headline}. More on ${org.name}.`,
    paragraphs: [],
  }));
}

function storiesAbout(org: Organisation, index: number): Story[] {
  const count = org.prolific ? PROLIFIC_STORIES : 4 + (hash(org.host) % 9);
  const news = range(count).map(each => newsStory(org, each, count));
  return [
    ...news,
    ...news.slice(1, 3).map(copyOf),
    pressRelease(org),
    ...(index % 5 === 0 || org.namesake ? [analysis(org)] : []),
    ...namesakeStories(org),
    ...navigationPages(org, nth(news, 0), index),
  ];
}

let stories: Story[] | undefined;

/** Everything that the sample's publishers carry. It is written on first use, to keep start-up quick. */
export function allStories(): Story[] {
  stories ??= [...ORGANISATIONS.flatMap(storiesAbout), ...(Object.keys(TOPICS) as Topic[]).map(roundUp)];
  return stories;
}
