import {join} from 'node:path';
import {type JsonSchema, toJsonSchema} from '@valibot/to-json-schema';
import type {Command} from 'commander';
import type {Role} from '../../../../zero-schema/core/accounts/roles.ts';
import {ExportRequestSchema} from '../../../../zero-schema/sheets/export/request.ts';
import {describeVerbs} from '../../../automation/api/describe-verbs.ts';
import type {Auth} from '../../../core/accounts/auth.ts';
import {createApp} from '../../../core/http/app.ts';
import type {Services} from '../../../core/services.ts';
import {FEATURES} from '../../../features.ts';
import {toolName} from '../../cli/mcp.ts';
import {winnowCommand} from '../../cli/program.ts';

/** One snapshot from each release. */
export const SURFACES = join(import.meta.dirname, '..', 'fixtures');

/** A command's flags and positional arguments are stated as a schema too, so one comparison serves for all. */
type Entry = {args?: JsonSchema; role?: Role; effect?: string};

/** Everything that a script, an agent or a waiting job may rely on, by kind and name. */
export type Surface = Record<string, Entry>;

function commandEntries(command: Command, path: string): [string, Entry][] {
  const parts = [
    ...command.registeredArguments.map((part, index) => ({
      name: `argument ${index + 1}`,
      isRequired: part.required,
      schema: {type: 'string', enum: part.argChoices},
    })),
    ...command.options.flatMap(part =>
      [part.long ?? [], part.short ?? []].flat().map(name => ({
        name,
        isRequired: part.mandatory,
        schema: {type: part.isBoolean() ? 'boolean' : 'string', enum: part.argChoices, default: part.defaultValue},
      })),
    ),
  ];
  const args = {
    properties: Object.fromEntries(parts.map(({name, schema}) => [name, schema])),
    required: parts.filter(({isRequired}) => isRequired).map(({name}) => name),
  } as JsonSchema;
  return [[path, {args}], ...command.commands.flatMap(inner => commandEntries(inner, `${path} ${inner.name()}`))];
}

export function currentSurface(): Surface {
  // No request is served, so the routes need nothing but the list of features.
  const {routes} = createApp({features: FEATURES} as Services, {} as Auth);
  const entries: [string, Entry][] = [
    ...describeVerbs().flatMap(({name, args, role, effect}): [string, Entry][] => [
      [`verb ${name}`, {role, effect, args}],
      [`tool ${toolName(name)}`, {}],
    ]),
    ...routes
      .filter(({method}) => method !== 'ALL')
      .map(({method, path}): [string, Entry] => [`route ${method} ${path}`, {}]),
    ['body of an export', {args: toJsonSchema(ExportRequestSchema, {errorMode: 'ignore', target: 'draft-2020-12'})}],
    ...commandEntries(winnowCommand(), 'command winnow'),
    ...FEATURES.flatMap(({tasks = []}) => tasks.map(({name}): [string, Entry] => [`job ${name}`, {}])),
  ];
  return JSON.parse(JSON.stringify(Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)))));
}

/** One entry a line. */
export const surfaceText = (surface: Surface) =>
  `{\n${Object.entries(surface)
    .map(([name, entry]) => `${JSON.stringify(name)}: ${JSON.stringify(entry)}`)
    .join(',\n')}\n}\n`;
