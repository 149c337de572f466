import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';

/** The server's "no", or the lack of an answer. */
export class ApiError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`/api${path}`, init).catch(() => {
    throw new ApiError('offline', 'Winnow cannot be reached. Check your connection and try again.');
  });
  if (response.ok) return response;
  const body: {error?: {code: string; message: string}} = await response.json().catch(() => ({}));
  throw new ApiError(body.error?.code ?? 'internal', body.error?.message ?? `The server answered ${response.status}.`);
}

export const post = (path: string, body: unknown): Promise<Response> =>
  request(path, {method: 'POST', headers: {'content-type': 'application/json'}, body: JSON.stringify(body)});

/** Calls a verb over HTTP: for reads, and for verbs that hold a secret. */
export async function askServer<V extends Verb>(verb: V, args: ArgsOf<V>): Promise<ResultOf<V>> {
  const {result} = await (await post(`/verbs/${verb.name}`, args)).json();
  return result;
}

/** Saves a reply as the file that the server named. */
export async function saveDownload(response: Response): Promise<void> {
  const name = /filename\*=UTF-8''(.+)$/.exec(response.headers.get('content-disposition') ?? '')?.[1];
  const link = document.createElement('a');
  link.download = decodeURIComponent(name ?? 'export');
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
