import * as api from '../api/verbs.ts';
import * as batches from '../batches/verbs.ts';
import * as chat from '../chat/verbs.ts';
import * as curation from '../curation/verbs.ts';
import * as editing from '../editing/verbs.ts';
import * as exporting from '../exports/verbs.ts';
import * as finding from '../finding/verbs.ts';
import * as fires from '../fires/verbs.ts';
import * as history from '../history/verbs.ts';
import * as imports from '../imports/verbs.ts';
import * as packs from '../packs/verbs.ts';
import * as prompts from '../prompts/verbs.ts';
import * as pulse from '../pulse/verbs.ts';
import * as queue from '../queue/verbs.ts';
import * as services from '../services/verbs.ts';
import * as sheets from '../sheets/verbs.ts';
import * as sources from '../sources/verbs.ts';
import * as team from '../team/verbs.ts';
import * as versions from '../versions/verbs.ts';
import * as workflow from '../workflow/verbs.ts';
import * as workspaces from '../workspaces/verbs.ts';
import type {Verb} from './verb.ts';

/** Modules that export nothing but verbs. */
const MODULES: Record<string, Verb>[] = [
  workspaces,
  imports,
  sheets,
  fires,
  curation,
  history,
  batches,
  services,
  pulse,
  queue,
  editing,
  finding,
  team,
  prompts,
  versions,
  sources,
  chat,
  workflow,
  exporting,
  packs,
  api,
];

export const VERBS: readonly Verb[] = MODULES.flatMap(module => Object.values(module));

const byName = new Map<string, Verb>(VERBS.map(verb => [verb.name, verb]));

export const findVerb = (name: string): Verb | undefined => byName.get(name);
