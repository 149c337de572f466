import {HTTPException} from 'hono/http-exception';
import type {ContentfulStatusCode} from 'hono/utils/http-status';
import {Refusal, type RefusalCode} from '../../../zero-schema/core/verbs/refusal.ts';
import type {AppContext} from './context.ts';

export type ErrorCode = RefusalCode | 'signed-out' | 'too-many' | 'internal';

const STATUS: Record<ErrorCode, ContentfulStatusCode> = {
  invalid: 400,
  'signed-out': 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  occupied: 409,
  locked: 409,
  limit: 413,
  'too-many': 429,
  internal: 500,
};

export const INTERNAL_MESSAGE = 'Something went wrong on the server, and nothing was changed. Its log says more.';

/** Every error has this one shape. */
export const errorReply = (c: AppContext, code: ErrorCode, message: string): Response =>
  c.json({error: {code, message}}, STATUS[code]);

export function replyToError(error: Error, c: AppContext): Response {
  if (error instanceof Refusal) return errorReply(c, error.code, error.message);
  if (error instanceof HTTPException) return error.getResponse();
  c.var.services.log.error({err: error, path: c.req.path}, 'a request failed');
  return errorReply(c, 'internal', INTERNAL_MESSAGE);
}
