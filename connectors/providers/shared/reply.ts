import {z} from 'zod';
import type {HttpReply} from '../../connector.ts';

export const bodyText = (reply: HttpReply): string => new TextDecoder().decode(reply.body);

/** Undefined unless the text is JSON of this shape. */
export function parseJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

export const readJson = <T>(reply: HttpReply, schema: z.ZodType<T>): T | undefined =>
  parseJson(bodyText(reply), schema);

/** A field that is good to have. If it is absent or has another type, the rest of the entry still counts. */
export const maybe = <T>(schema: z.ZodType<T>): z.ZodType<T | undefined> => schema.optional().catch(undefined);
export const maybeText = maybe(z.string());

/** A list whose entries are checked one by one, later. */
export const entries = z.array(z.unknown());
