/** The sample's outside services by connector id. Each is the base to which the service's real path is appended. */
export const SAMPLE_BASE_URLS: Partial<Record<string, string>> = {
  searxng: 'https://search.example',
  'google-news-rss': 'https://headlines.example',
  gdelt: 'https://newsindex.example',
  wikidata: 'https://facts.example',
  wayback: 'https://archive.example',
  bluesky: 'https://skyfeed.example',
  youtube: 'https://video.example',
  'hacker-news': 'https://forum.example',
};
