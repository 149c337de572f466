import {randomId} from '../../../zero-schema/core/ids.ts';
import {PROGRESS_EVERY_MS, PROGRESS_HEADER} from '../../../zero-schema/core/progress.ts';
import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';

/** The server's "no", or the lack of an answer. */
export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** For a request that may be long. `onProgress` is given the share that is done, until `signal` ends the wait. */
export type Waiting = {signal: AbortSignal; onProgress(share: number): void};

/** Gives the name by which the server is to know the request. */
function askProgress({signal, onProgress}: Waiting): string {
  const id = randomId();
  async function ask(): Promise<void> {
    if (signal.aborted) return;
    // A lost answer only leaves the bar where it is.
    const told: {share?: number | null} = await request(`/progress/${id}`)
      .then(reply => reply.json())
      .catch(() => ({}));
    if (told.share && !signal.aborted) onProgress(told.share);
    setTimeout(ask, PROGRESS_EVERY_MS);
  }
  setTimeout(ask, 2 * PROGRESS_EVERY_MS);
  return id;
}

export async function request(path: string, init?: RequestInit, waiting?: Waiting): Promise<Response> {
  const followed = waiting && {
    signal: waiting.signal,
    headers: {...init?.headers, [PROGRESS_HEADER]: askProgress(waiting)},
  };
  const response = await fetch(`/api${path}`, {...init, ...followed}).catch(() => {
    throw new ApiError('offline', 'Winnow cannot be reached. Check your connection and try again.');
  });
  if (response.ok) return response;
  const body: {error?: {code: string; message: string}} = await response.json().catch(() => ({}));
  throw new ApiError(body.error?.code ?? 'internal', body.error?.message ?? `The server answered ${response.status}.`);
}

export const post = (path: string, body: unknown, waiting?: Waiting): Promise<Response> =>
  request(path, {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify(body)}, waiting);

/** Calls a verb over HTTP: for reads, for verbs that hold a secret, and for those too long for edits to queue behind. */
export async function askServer<V extends Verb>(verb: V, args: ArgsOf<V>, waiting?: Waiting): Promise<ResultOf<V>> {
  const {result} = await (await post(`/verbs/${verb.name}`, args, waiting)).json();
  return result;
}

/** Saves a reply as the file that the server named. */
export async function saveDownload(response: Response): Promise<void> {
  const name = /filename\*=UTF-8''(.+)$/.exec(response.headers.get('content-disposition') ?? '')?.[1];
  const link = document.createElement('a');
  link.download = decodeURIComponent(name ?? 'export');
  const file = await response.blob().catch(() => {
    throw new ApiError('offline', 'The download broke off, so no file was saved. Try again.');
  });
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
