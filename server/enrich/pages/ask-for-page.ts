import type {OutboundRequest, Reply} from '../../../connectors/connector.ts';
import {placeholderReason} from '../../../connectors/pages/verdicts/placeholder.ts';
import {crawl, drawing} from '../../../connectors/providers/site/open-page.ts';

export type Asking = {
  url: string;
  /** A few words for the receipt. */
  purpose: string;
  /** A sample reads only the sample web. */
  isSample?: boolean;
};

const unsent = (message: string): Reply => ({ok: false, cause: 'refused-address', message});

export const STOPPED = unsent('The read was stopped before it finished.');

export function whyNotRead(url: string, isSample = false): string | undefined {
  const isOutsideSample = isSample && !URL.parse(url)?.hostname.endsWith('.example');
  return (
    placeholderReason(url) ??
    (isOutsideSample ? 'A sample reads only the sample web. Use a sheet of your own.' : undefined)
  );
}

/** Asks for a page and reads it. An empty shell is drawn in Chromium and read again, or its reason says why not. */
export async function* askForPage<Read extends object>(
  {url, purpose, isSample}: Asking,
  read: (reply: Reply) => Promise<Read>,
  headers?: Record<string, string>,
): AsyncGenerator<OutboundRequest, [Reply, Read], Reply> {
  const refusal = whyNotRead(url, isSample);
  const reply = refusal ? unsent(refusal) : yield {...crawl(url, purpose), ...(headers && {headers})};
  const plain = await read(reply);
  if (!reply.ok || !('isShell' in plain && plain.isShell && 'reason' in plain)) return [reply, plain];
  const drawn = yield drawing(reply.url, purpose);
  if (!drawn.ok) return [reply, {...plain, reason: `${plain.reason} ${drawn.message}`}];
  // A shell stays the same while what it shows changes, so its validators are dropped.
  const shown = {...drawn, headers: {'content-type': drawn.headers['content-type'] ?? 'text/html'}};
  return [shown, await read(shown)];
}
