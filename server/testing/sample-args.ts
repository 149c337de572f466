import type {JsonSchema} from '@valibot/to-json-schema';
import type {Verb} from '../../zero-schema/core/verbs/verb.ts';
import {NEWS_PAGE} from '../../zero-schema/enrich/packs/news-page.ts';
import {describeVerb} from '../automation/api/describe-verbs.ts';
import {PROMPT} from './every-feature.ts';

/** Values that a schema alone cannot suggest. */
const KNOWN: Record<string, unknown> = {
  packKey: 'news-page',
  bundleKey: 'news-page',
  packKeys: ['news-page'],
  filter: [],
  pack: NEWS_PAGE,
  prompt: PROMPT,
  url: 'https://averlock.example/',
};

/** The kind of thing that an argument such as "keyColumnId" names, or nothing if it is not an id of a stored row. */
export function idKind(name: string, known: Record<string, string>): string | undefined {
  const noun = /^(\w+?)Ids?$/.exec(name)?.[1]?.toLowerCase();
  if (!noun || noun === 'step' || noun === 'model') return undefined;
  const kind = noun in known ? noun : Object.keys(known).find(each => noun.endsWith(each));
  if (!kind) throw new Error(`useEveryFeature gives no id for the argument ${name}. Add one.`);
  return kind;
}

function sample(schema: JsonSchema, name: string, idFor: (name: string) => string | undefined): unknown {
  if (name in KNOWN) return KNOWN[name];
  const id = idFor(name);
  if (id) return name.endsWith('Ids') ? [id] : id;
  const [choice] = schema.anyOf ?? schema.oneOf ?? [];
  if (choice) return sample(choice as JsonSchema, name, idFor);
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum?.[0];
  if (schema.format === 'date') return '2099-01-01';
  if (schema.type === 'array') return [sample(schema.items as JsonSchema, '', idFor)];
  if (schema.type !== 'object')
    return {string: 'sample', boolean: true, null: null}[String(schema.type)] ?? schema.minimum ?? 1;
  const wanted = Object.entries(schema.properties ?? {}).filter(
    ([key]) => schema.required?.includes(key) || key === 'bundleKey' || idFor(key),
  );
  return Object.fromEntries(wanted.map(([key, part]) => [key, sample(part as JsonSchema, key, idFor)]));
}

/** Valid arguments for a verb, with every id that it can take. */
export const sampleArgs = (verb: Verb, idFor: (name: string) => string | undefined) =>
  sample(describeVerb(verb).args, '', idFor);
