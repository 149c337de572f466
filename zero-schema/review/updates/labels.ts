export type StoryLabel = 'open-call' | 'leadership' | 'grants-made' | 'report';
