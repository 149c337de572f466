export type StoryLabel = 'open-call' | 'leadership' | 'grants-made' | 'report';

/** What each update is, in the order in which they usually matter. */
export const UPDATE_LABELS = {
  'open-call': 'Open call',
  'page-change': 'Page changed',
  'fact-change': 'Fact changed',
  leadership: 'Leadership',
  'grants-made': 'Grants made',
  report: 'Report',
  news: 'Own news',
  press: 'Press',
  social: 'Social',
} as const;
export type UpdateLabel = keyof typeof UPDATE_LABELS;
