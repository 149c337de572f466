import {z} from 'zod';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import {zodSentence, zodWords} from '../../zod-words.ts';

/** Anthropic refuses a schema that has these. The answer is still checked against them when it arrives. */
const BOUNDS = [
  'minimum',
  'maximum',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
];

export function jsonSchemaOf(schema: z.ZodType): JsonObject {
  const {$schema: _, ...plain} = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({jsonSchema}) {
      for (const bound of BOUNDS) delete jsonSchema[bound];
      if (jsonSchema.format) delete jsonSchema.pattern;
      // OpenAI's strict mode refuses this one format.
      if (jsonSchema.format === 'uri') delete jsonSchema.format;
      if (jsonSchema.properties) jsonSchema.additionalProperties = false;
    },
  });
  return plain as JsonObject;
}

/** OpenAI guarantees a schema only in strict mode, which takes only closed objects whose every field is required. */
export function fitsStrictMode(schema: unknown): boolean {
  if (typeof schema !== 'object' || schema === null) return true;
  const {type, properties = {}, required = [], additionalProperties, oneOf} = schema as z.core.JSONSchema.JSONSchema;
  if (type !== 'object') return !oneOf && Object.values(schema).every(fitsStrictMode);
  const isClosed = additionalProperties === false && required.length === Object.keys(properties).length;
  return isClosed && Object.values(properties).every(fitsStrictMode);
}

/** Servers that cannot enforce a schema often put the JSON in a code fence. */
export function readStructure<Value>(text: string, schema: z.ZodType<Value>): {value: Value} | {problem: string} {
  let json: unknown;
  try {
    json = JSON.parse(/^```(?:json)?(.*)```$/s.exec(text)?.[1] ?? text);
  } catch {
    return {problem: 'It is not JSON.'};
  }
  const parsed = schema.safeParse(json, {error: zodWords});
  if (parsed.success) return {value: parsed.data};
  return {problem: zodSentence(parsed.error, 'It')};
}
