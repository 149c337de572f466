export const PLATFORMS = [
  'linkedin',
  'x',
  'bluesky',
  'youtube',
  'wikipedia',
  'facebook',
  'instagram',
  'mastodon',
] as const;
export type Platform = (typeof PLATFORMS)[number];

/** The kind of thing a pack looks for. It decides how hits are filtered and scored. */
export const WANTS = ['news-page', 'website', ...PLATFORMS, 'articles', 'links', 'text'] as const;
export type Want = (typeof WANTS)[number];
