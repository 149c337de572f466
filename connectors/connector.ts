import type {JsonObject} from '../zero-schema/core/json.ts';
import type {FieldKey} from '../zero-schema/sheets/fields/fields.ts';
import type {FailureCause, Outcome} from '../zero-schema/sheets/targets/outcome.ts';

export type OutboundRequest = {
  method: 'GET' | 'POST';
  url: string;
  headers?: Record<string, string>;
  body?: string;
  /** A few words for the receipt, such as "homepage" or "search". */
  purpose: string;
  /** Where the transport puts the key. Connectors never see it, so no text of a user's can capture it. */
  key?: {in: 'query' | 'header'; name: string; prefix?: string};
  /** A page of somebody's site, as opposed to a service's API: robots.txt and the host's pace apply. */
  crawl?: boolean;
  /** The page as a browser shows it once its scripts have run. */
  draw?: boolean;
  timeoutMs?: number;
  /** For a service that is known to be slow to pick up. */
  connectMs?: number;
};

export type HttpReply = {
  ok: true;
  /** Where redirects ended. */
  url: string;
  status: number;
  /** Names are lower case. */
  headers: Record<string, string>;
  /** Decompressed. */
  body: Uint8Array;
  /** A PDF's text, which is read before a connector is given it. */
  pdfText?: string;
};
export type FailedRequest = {
  ok: false;
  cause: FailureCause;
  message: string;
  /** It certainly never reached the other side, so it cannot have been charged. */
  unsent?: true;
};
export type Reply = HttpReply | FailedRequest;

export type ConnectorInput = {
  name: string;
  /** A full address, or null when the record has none. */
  website: string | null;
  want: FieldKey;
  /** The row's country, as an ISO 3166 code such as GB. */
  country?: string;
  /** The pack's templates for this connector, filled in from the record: `query`, `url` and so on. */
  params: Record<string, string>;
  baseUrl: string;
  hasKey: boolean;
  /** The operator's contact, for services that ask for one. */
  contact: string;
  now: Date;
};

export type FoundItem = {
  /** The link that was found or, for a value, the page that says so. */
  url: string;
  value?: string;
  /** One unbroken stretch of that page's text or markup. */
  quote?: string;
  title: string;
  excerpt?: string;
  publisher?: string;
  /** ISO 8601. Absent when unknown. */
  publishedAt?: string;
  /** 0 to 100. Search services leave it out, and the pack's judge supplies it. */
  confidence?: number;
  reasons?: string[];
  /** With `waitsForPerson`, no rule accepts it. */
  details?: JsonObject;
};

export type Interpretation = {
  outcome: Outcome;
  /** One sentence on what happened. */
  reason: string;
  items: FoundItem[];
  /** For errors and throttles: the cause, and what to do next. */
  cause?: FailureCause;
  advice?: string;
  retryAfterSeconds?: number;
  /** The limit renews by the clock, so a batch's row waits for it, however long that is. */
  renews?: true;
  /** Further lines for the receipt, such as what was dropped and why. */
  notes?: string[];
  /** What else the same read showed, such as a site's feeds and profiles. */
  facts?: JsonObject;
  /** What the service says it charged, when it says. */
  credits?: number;
};

/** Yields requests in turn and is given each reply. It does no I/O, so the first request is also the preview. */
export type Conversation = Generator<OutboundRequest, Interpretation, Reply>;

/**
 * One way to ask for something. `registry.ts` lists them.
 *
 * @example
 * const interpret = (reply: HttpReply): Interpretation =>
 *   reply.status === 200
 *     ? {outcome: 'found', reason: 'The page is there.', items: [{url: reply.url, title: 'Press'}]}
 *     : {outcome: 'not_found', reason: 'There is no such page.', items: []};
 *
 * export const pressPage: Connector = {
 *   *converse({website}) {
 *     const reply = yield {method: 'GET', url: `${website}/press`, purpose: 'press page', crawl: true};
 *     return reply.ok ? interpret(reply) : {outcome: 'error', cause: reply.cause, reason: reply.message, items: []};
 *   },
 *   interpret,
 * };
 */
export type Connector = {
  converse(input: ConnectorInput): Conversation;
  /** Reads one saved reply, as `winnow inspect reply` does. */
  interpret(reply: HttpReply, input: ConnectorInput): Interpretation;
};
