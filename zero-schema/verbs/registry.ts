import * as curation from '../curation/verbs.ts';
import * as fires from '../fires/verbs.ts';
import * as history from '../history/verbs.ts';
import * as imports from '../imports/verbs.ts';
import * as sheets from '../sheets/verbs.ts';
import * as workspaces from '../workspaces/verbs.ts';
import type {Verb} from './verb.ts';

/** Modules that export nothing but verbs. */
const MODULES: Record<string, Verb>[] = [workspaces, imports, sheets, fires, curation, history];

export const VERBS: readonly Verb[] = MODULES.flatMap(module => Object.values(module));

const byName = new Map<string, Verb>(VERBS.map(verb => [verb.name, verb]));

export const findVerb = (name: string): Verb | undefined => byName.get(name);
