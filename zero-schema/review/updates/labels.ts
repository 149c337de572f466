export const STORY_LABELS = ['open-call', 'leadership', 'grants-made', 'report'] as const;
export type StoryLabel = (typeof STORY_LABELS)[number];

export const LABELS = [...STORY_LABELS, 'news', 'press', 'social', 'page-change', 'fact-change'] as const;
export type Label = (typeof LABELS)[number];

export const LABEL_WORDS: Record<Label, string> = {
  'open-call': 'Open call',
  leadership: 'Leadership',
  'grants-made': 'Grants made',
  report: 'Report',
  news: 'News',
  press: 'Press',
  social: 'Social',
  'page-change': 'Page changed',
  'fact-change': 'Fact changed',
};
