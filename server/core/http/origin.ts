import type {Settings} from '../settings.ts';

/** True when a request comes from one of Winnow's own pages, and not from another site that borrows the cookie. */
export function isOwnOrigin(settings: Settings, origin: string | undefined, host: string | undefined): boolean {
  return origin !== undefined && (origin === settings.publicUrl || URL.parse(origin)?.host === host);
}
