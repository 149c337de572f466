import type {FailureCause} from '../../zero-schema/sheets/targets/outcome.ts';
import type {FailedRequest} from '../connector.ts';
import {portOf} from './addresses.ts';

export const failed = (cause: FailureCause, message: string): FailedRequest => ({ok: false, cause, message});

export const stopped = (): FailedRequest => failed('timeout', 'The request was stopped before it finished.');

/** Carries a failure that is already in plain words through undici, which only passes on errors. */
export class RequestFailure extends Error {
  readonly failure: FailedRequest;

  constructor(cause: FailureCause, message: string) {
    super(message);
    this.failure = failed(cause, message);
  }
}

const RESET = /^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;

const BY_CODE: [RegExp, FailureCause, (host: string, detail: string) => string][] = [
  [/^(?:ENOTFOUND|ENODATA)$/, 'dns', host => `No server is known by the name ${host}. Check the spelling.`],
  // A look-up that failed, unlike one that found nothing, does not show that the site is gone.
  [/^EAI_/, 'connection', host => `The name ${host} could not be looked up. Check this machine's connection.`],
  [/TIMEOUT|TIMEDOUT/, 'timeout', host => `${host} did not accept a connection in time.`],
  [/^ECONNREFUSED$/, 'connection', host => `${host} refused the connection.`],
  [RESET, 'connection', host => `${host} closed the connection before it had answered.`],
  [/^E(?:HOST|NET)(?:UNREACH|DOWN)$/, 'connection', host => `There is no route to ${host}.`],
  [/CERT|SSL|TLS|SIGNATURE|^EPROTO$/, 'tls', (host, why) => `No secure connection to ${host} could be made: ${why}.`],
  [/^ERR_BUFFER_TOO_LARGE$/, 'too-large', host => `The reply from ${host} is larger than Winnow reads.`],
  [/^Z_|BROTLI|^ERR__ERROR|ZSTD/, 'unreadable', host => `${host} sent a compressed reply that is damaged.`],
  [
    /^HPE_|HTTPParserError|HEADERS_OVERFLOW/,
    'unreadable',
    host => `${host} sent something that is not a valid HTTP reply.`,
  ],
  [/^UND_ERR_INVALID_ARG$/, 'bad-input', (_, why) => `The request could not be sent: ${why}.`],
];

type NetworkError = Error & {code?: unknown; reason?: unknown; address?: string; port?: number; hostname?: string};

export const isReset = (error: unknown): boolean => RESET.test(String((error as NetworkError).code));

/** The machine that failed, when it is not the one in the address. The site must not be blamed for that. */
function otherPeer({hostname, address, port}: NetworkError, url: URL): string | null {
  if (hostname && hostname !== url.hostname) return hostname;
  return port && port !== portOf(url) ? `${address}:${port}` : null;
}

const BEFORE_SENDING =
  /^(?:ENOTFOUND|ENODATA|EAI_|ECONNREFUSED|UND_ERR_(?:CONNECT_TIMEOUT|INVALID_ARG))|CERT|SIGNATURE/;

function wasUnsent(thrown: unknown): boolean {
  if (thrown instanceof RequestFailure) return thrown.failure.cause === 'refused-address';
  if (thrown instanceof AggregateError) return thrown.errors.every(wasUnsent);
  const {code, syscall, message} = Object(thrown) as NodeJS.ErrnoException;
  return syscall === 'connect' || BEFORE_SENDING.test(String(code)) || /^Proxy /.test(message);
}

/** Puts what undici, TLS, DNS or zlib threw into plain words. */
export const explainError = (thrown: unknown, url: URL): FailedRequest => ({
  ...inWords(thrown, url),
  ...(wasUnsent(thrown) && {unsent: true}),
});

function inWords(thrown: unknown, url: URL): FailedRequest {
  if (thrown instanceof RequestFailure) return thrown.failure;
  const error: NetworkError = thrown instanceof Error ? thrown : new Error(String(thrown));
  const proxyStatus = /^Proxy .*\((\d{3})\)/.exec(error.message)?.[1];
  if (proxyStatus) return failed('connection', `The proxy would not connect to ${url.host} (status ${proxyStatus}).`);
  const proxy = otherPeer(error instanceof AggregateError ? error.errors[0] : error, url);
  if (proxy)
    return failed('connection', `The proxy at ${proxy} could not be reached. Check HTTP_PROXY and HTTPS_PROXY.`);
  const detail = typeof error.reason === 'string' ? error.reason : error.message;
  const known = BY_CODE.find(([pattern]) => pattern.test(String(error.code ?? error.name)));
  if (known) return failed(known[1], known[2](url.host, detail));
  return failed('connection', `The connection to ${url.host} failed: ${detail}.`);
}
