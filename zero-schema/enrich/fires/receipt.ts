/** A request as people see it, in a preview or a receipt. Secrets are already masked. */
export type ShownRequest = {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string | null;
  purpose: string;
};

/** One request and what came of it. */
export type Exchange = {
  request: ShownRequest;
  /** Null when no reply arrived; `failure` then says why. */
  status: number | null;
  failure: string | null;
  /** Where redirects ended, if elsewhere. */
  finalUrl: string | null;
  contentType: string | null;
  bytes: number;
  ms: number;
  /** True when a read made moments ago for another pack was used again. */
  reused: boolean;
  /** The start of the reply. The whole is kept on the server. */
  raw: string;
  rawCut: boolean;
};

/** How much of a receipt's replies, taken together, reaches the browser. */
export const RAW_REPLY_LIMIT = 20_000;
