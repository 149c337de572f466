import {createHash, randomBytes, timingSafeEqual} from 'node:crypto';

export const newToken = (): string => randomBytes(24).toString('base64url');

/** Tokens are stored only as hashes, so a copy of the database lets nobody in. */
export const hashToken = (token: string): string => createHash('sha256').update(token).digest('hex');

export const isSameSecret = (given: string | undefined, secret: string): boolean =>
  timingSafeEqual(Buffer.from(hashToken(given ?? '')), Buffer.from(hashToken(secret)));
