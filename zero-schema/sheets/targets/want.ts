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

export const WANT_NAMES: Record<Want, string> = {
  'news-page': 'News page',
  website: 'Website',
  linkedin: 'LinkedIn',
  x: 'X',
  bluesky: 'Bluesky',
  youtube: 'YouTube',
  wikipedia: 'Wikipedia',
  facebook: 'Facebook',
  instagram: 'Instagram',
  mastodon: 'Mastodon',
  articles: 'Articles',
  links: 'Any link',
  text: 'Page text',
};

export const isPlatform = (want: Want): want is Platform => PLATFORMS.some(platform => platform === want);
