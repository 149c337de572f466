import {isDeepStrictEqual} from 'node:util';
import type {JsonSchema} from '@valibot/to-json-schema';
import {hasRole} from '../../../../zero-schema/core/accounts/roles.ts';
import type {Surface} from './surface.ts';

const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems', 'minProperties'] as const;
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'] as const;
/** Whether one of these is wider than another cannot be told, so it may be dropped but not added or changed. */
const RULES = ['pattern', 'format', 'multipleOf', 'allOf', 'not', 'prefixItems', '$ref'] as const;
const INNER = ['items', 'additionalProperties', 'propertyNames'] as const;

const asSchema = (part: unknown) => (part === false ? {enum: []} : typeof part === 'object' ? part : {}) as JsonSchema;
const valuesOf = (schema: JsonSchema) => ('const' in schema ? [schema.const] : schema.enum);

function choicesOf(schema: JsonSchema): JsonSchema[] {
  const choices = schema.anyOf ?? schema.oneOf;
  return choices ? choices.map(asSchema).flatMap(choicesOf) : [schema];
}

function narrowerType(was: JsonSchema, now: JsonSchema): boolean {
  if (!now.type) return false;
  const types: unknown[] = [now.type].flat().flatMap(type => (type === 'number' ? [type, 'integer'] : type));
  const used = was.type ?? valuesOf(was)?.map(value => (value === null ? 'null' : typeof value));
  return [used].flat().some(type => !types.includes(type));
}

function ofOneChoice(was: JsonSchema, now: JsonSchema, path: string): string[] {
  if (narrowerType(was, now)) return [`${path} has a narrower type`];
  const [before, allowed] = [valuesOf(was), valuesOf(now)];
  const tighter = [
    ...FLOORS.filter(key => (now[key] ?? -Infinity) > (was[key] ?? -Infinity)),
    ...CEILINGS.filter(key => (now[key] ?? Infinity) < (was[key] ?? Infinity)),
    ...RULES.filter(key => key in now && !isDeepStrictEqual(was[key], now[key])),
    ...(allowed && !before?.every(value => allowed.includes(value)) ? ['choice of values'] : []),
  ];
  return [
    ...tighter.map(key => `${path} has a tighter ${key}`),
    ...(now.required ?? [])
      .filter(name => !was.required?.includes(name))
      .map(name => `${path}.${name} is now required`),
    ...Object.entries(was.properties ?? {}).flatMap(([name, part]) =>
      now.properties?.[name] === undefined
        ? `${path}.${name} is gone`
        : narrowings(asSchema(part), asSchema(now.properties[name]), `${path}.${name}`),
    ),
    ...INNER.filter(key => key in now).flatMap(key =>
      narrowings(asSchema(was[key]), asSchema(now[key]), `${path}.${key}`),
    ),
  ];
}

/** The ways in which `now` refuses, or reads differently, something that `was` took. */
function narrowings(was: JsonSchema, now: JsonSchema, path: string): string[] {
  const lost = choicesOf(was).flatMap(choice => {
    const tries = choicesOf(now).map(each => ofOneChoice(choice, each, path));
    return tries.sort((a, b) => a.length - b.length)[0] ?? [];
  });
  const hasOtherDefault = 'default' in was && !isDeepStrictEqual(was.default, now.default);
  return hasOtherDefault ? [...lost, `${path} has another default`] : lost;
}

/** What worked in a release and no longer would. Additions are no break. */
export function breaks(released: Surface, current: Surface): string[] {
  return Object.entries(released).flatMap(([name, was]) => {
    const now = current[name];
    if (!now) return `${name} is gone`;
    return [
      ...(was.role && now.role && !hasRole(was.role, now.role) ? [`${name} needs a higher role`] : []),
      ...(was.effect === now.effect ? [] : [`${name} has another effect`]),
      ...narrowings(was.args ?? {}, now.args ?? {}, name),
    ];
  });
}
