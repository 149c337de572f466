import {type JsonSchema, toJsonSchema} from '@valibot/to-json-schema';
import type {Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {VERBS} from '../../../zero-schema/verbs.ts';

export type VerbDescription = Pick<Verb, 'name' | 'description' | 'role' | 'effect'> & {
  destructive: boolean;
  args: JsonSchema;
};

export function describeVerb({name, description, role, effect, destructive, args}: Verb): VerbDescription {
  // Checks that JSON Schema cannot state, such as "can be stored", are left to the guard.
  const {$schema: _dialect, ...schema} = toJsonSchema(args, {errorMode: 'ignore', target: 'draft-2020-12'});
  return {name, description, role, effect, destructive: destructive ?? false, args: {type: 'object', ...schema}};
}

export const describeVerbs = (): VerbDescription[] =>
  VERBS.map(describeVerb).sort((a, b) => (a.name < b.name ? -1 : 1));

function argumentList({properties = {}, required = []}: JsonSchema): string {
  return Object.keys(properties)
    .map(name => `\`${name}${required.includes(name) ? '' : '?'}\``)
    .join(', ');
}

/** The text of docs/verbs.md. */
export function verbReference(): string {
  const rows = describeVerbs().map(
    verb =>
      `| \`${verb.name}\` | ${verb.description.replaceAll('|', '\\|')} | ${argumentList(verb.args)} | ${verb.role} | ${verb.effect} |`,
  );
  return `# Verbs

Everything that Winnow can do, generated from the registry. [The API](reference/api.md) says how to call a verb, and
\`/api/v1/openapi.json\` has the full schema of its arguments. A \`?\` marks an optional one.

| Verb | What it does | Arguments | Least role | Effect |
| --- | --- | --- | --- | --- |
${rows.join('\n')}
`;
}
