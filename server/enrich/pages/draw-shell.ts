import type {OutboundRequest, Reply} from '../../../connectors/connector.ts';
import {drawing} from '../../../connectors/providers/site/open-page.ts';

/** Reads a reply. An empty shell is drawn in Chromium and read again, or else its reason says why it was not. */
export async function* readDrawn<Read extends object>(
  reply: Reply,
  purpose: string,
  read: (reply: Reply) => Promise<Read>,
): AsyncGenerator<OutboundRequest, [Reply, Read], Reply> {
  const plain = await read(reply);
  if (!reply.ok || !('isShell' in plain && plain.isShell && 'reason' in plain)) return [reply, plain];
  const drawn = yield drawing(reply.url, purpose);
  if (!drawn.ok) return [reply, {...plain, reason: `${plain.reason} ${drawn.message}`}];
  // A shell stays the same while what it shows changes, so its validators are dropped.
  const shown = {...drawn, headers: {'content-type': drawn.headers['content-type'] ?? 'text/html'}};
  return [shown, await read(shown)];
}
