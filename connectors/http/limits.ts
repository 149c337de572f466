export const DEFAULT_LIMITS = {
  /** A whole request, with its redirects and body. Waiting for a host's turn does not count. */
  timeoutMs: 20_000,
  connectMs: 10_000,
  /** After decompression. */
  maxBytes: 15_000_000,
  /** As much as Chromium takes. */
  maxHeaderBytes: 262_144,
  maxRedirects: 10,
  /** Between two pages of one site. */
  paceMs: 500,
  maxCrawlDelayMs: 10_000,
  /** How many sites' robots.txt are remembered, and for how long. */
  robotsSites: 1000,
  robotsMs: 3_600_000,
};

export type HttpLimits = typeof DEFAULT_LIMITS;
